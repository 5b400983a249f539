#include "app/cli/program.h"

#include "app/cli/arguments.h"
#include "app/cli/guides/completion.h"
#include "app/cli/guides/help.h"
#include "app/cli/guides/manual.h"
#include "app/cli/outputs.h"

#include <errno.h>
#include <signal.h>

// How many words spell the command's name, or 0 if they do not.
static int count_name_words(const char *name, char *const *words, int word_count) {
    for (int i = 0; i < word_count; i++) {
        size_t length = strcspn(name, " ");
        if (strlen(words[i]) != length || strncmp(words[i], name, length) != 0) {
            return 0;
        }
        if (name[length] == '\0') {
            return i + 1;
        }
        name += length + 1;
    }
    return 0;
}

static bool asks_for_help(char *const *words, int word_count) {
    for (int i = 0; i < word_count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

// The word before `words` is the name of the command or of the program.
static int run_command(const Subcommand *command, char *const *words, int word_count) {
    if (asks_for_help(words, word_count)) {
        help_print_command(stdout, command);
        return EXIT_SUCCESS;
    }
    Arguments arguments;
    Error error = {0};
    int status = EXIT_USAGE;
    if (arguments_parse(&arguments, command, word_count + 1, words - 1, &error)) {
        bool is_ready = outputs_prepare(&arguments, &error);
        status = is_ready ? command->run(&arguments, &error) : EXIT_FAILURE;
    }
    arguments_free(&arguments);
    if (status == EXIT_USAGE) {
        fprintf(stderr, "hover: %s\n", error.message);
        help_print_usage(stderr, command);
    } else if (status != EXIT_SUCCESS) {
        fprintf(stderr, "%s\n", error.message);
    }
    return status;
}

static int dispatch(const Subcommand *const *commands, char *const *words, int word_count) {
    for (int i = 0; commands[i] != NULL; i++) {
        int taken = count_name_words(commands[i]->name, words, word_count);
        if (taken > 0) {
            return run_command(commands[i], words + taken, word_count - taken);
        }
    }
    if (count_name_words("--complete", words, word_count) > 0) {
        completion_print(commands, words + 1, word_count - 1);
        return EXIT_SUCCESS;
    }
    if (count_name_words("--roff", words, word_count) > 0) {
        manual_print_commands(stdout, commands);
        return EXIT_SUCCESS;
    }
    if (asks_for_help(words, word_count) || count_name_words("help", words, word_count) > 0) {
        help_print_overview(stdout, commands);
        return EXIT_SUCCESS;
    }
    if (count_name_words("--version", words, word_count) > 0) {
        puts("hover " HOVER_VERSION);
        return EXIT_SUCCESS;
    }
    if (word_count == 0 || words[0][0] == '-') {
        return run_command(commands[0], words, word_count);
    }
    Error error;
    error_set(&error, "unknown or incomplete command \"%s\"", words[0]);
    fprintf(stderr, "hover: %s\n", error.message);
    help_print_overview(stderr, commands);
    return EXIT_USAGE;
}

int program_run(const Subcommand *const *commands, int argc, char **argv) {
    // A closed pipe or an overgrown file becomes a failed write, which is reported like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(commands, argv + 1, argc - 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "standard output: cannot write: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
