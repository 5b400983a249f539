#include "app/cli/guides/help.h"

enum { HELP_COLUMN = 30 };

// Finishes a line of which `width` columns are written, or starts a new one if that is too many.
static void print_beside(FILE *out, int width, const char *text) {
    if (width >= HELP_COLUMN - 1) {
        fputc('\n', out);
        width = 0;
    }
    fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", text);
}

static int print_synopsis(FILE *out, const char *before, const Subcommand *command) {
    bool has_operands = command->operands != NULL;
    return fprintf(out, "%s%s%s%s", before, command->name, has_operands ? " " : "",
                   has_operands ? command->operands : "");
}

static void print_option(FILE *out, const Option *option) {
    int width = fprintf(out, "  %s", option->name);
    if (option->choices != NULL) {
        char between = option->kind == OPTION_CHOICE ? '|' : ',';
        for (int i = 0; option->choices[i] != NULL; i++) {
            width += fprintf(out, "%c%s", i == 0 ? ' ' : between, option->choices[i]);
        }
    } else if (option->value != NULL) {
        width += fprintf(out, " %s", option->value);
    }
    print_beside(out, width, option->help);
}

void help_print_overview(FILE *out, const Subcommand *const *commands) {
    fputs("usage: hover [COMMAND] [OPTION...]\n\n"
          "A hovercraft racing game and physics sandbox. With no command it opens the menu.\n\n"
          "commands:\n",
          out);
    for (int i = 0; commands[i] != NULL; i++) {
        print_beside(out, print_synopsis(out, "  ", commands[i]), commands[i]->summary);
    }
    fputs("\n`hover COMMAND --help` gives a command's options and examples, and\n"
          "`hover --version` the version.\n",
          out);
}

void help_print_usage(FILE *out, const Subcommand *command) {
    print_synopsis(out, "usage: hover ", command);
    fputs(command->options[0] != NULL ? " [OPTION...]\n\noptions:\n" : "\n", out);
    OptionList options = subcommand_options(command);
    for (int i = 0; i < options.count; i++) {
        print_option(out, options.items[i]);
    }
}

void help_print_command(FILE *out, const Subcommand *command) {
    fprintf(out, "%s.\n\n", command->summary);
    help_print_usage(out, command);
    fputs("\nexamples:\n", out);
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i] != NULL; i++) {
        fprintf(out, "  hover %s\n", command->examples[i]);
    }
}
