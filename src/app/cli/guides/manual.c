#include "app/cli/guides/manual.h"

// To roff a plain hyphen is a place to break a word, and a backslash begins a request.
static void print_escaped(FILE *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '-' || *text == '\\') {
            fputc('\\', out);
        }
        fputc(*text, out);
    }
}

static void print_option(FILE *out, const Option *option) {
    fputs(".TP\n\\fB", out);
    print_escaped(out, option->name);
    fputs("\\fR ", out);
    for (int i = 0; option->choices != NULL && option->choices[i] != NULL; i++) {
        fputs(i == 0 ? "" : option->kind == OPTION_CHOICE ? "|\\:" : ",\\:", out);
        print_escaped(out, option->choices[i]);
    }
    fprintf(out, "\\fI%s\\fR\n", option->choices == NULL && option->value ? option->value : "");
    print_escaped(out, option->help);
    fputs(".\n", out);
}

static void print_command(FILE *out, const Subcommand *command) {
    fprintf(out, ".SS hover %s %s\n", command->name, command->operands ? command->operands : "");
    print_escaped(out, command->summary);
    fputs(".\n", out);
    OptionList options = subcommand_options(command);
    for (int i = 0; i < options.count; i++) {
        print_option(out, options.items[i]);
    }
    fputs(".PP\nExamples:\n.RS\n.EX\n", out);
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i] != NULL; i++) {
        fputs("hover ", out);
        print_escaped(out, command->examples[i]);
        fputc('\n', out);
    }
    fputs(".EE\n.RE\n", out);
}

void manual_print_commands(FILE *out, const Subcommand *const *commands) {
    for (int i = 0; commands[i] != NULL; i++) {
        print_command(out, commands[i]);
    }
}
