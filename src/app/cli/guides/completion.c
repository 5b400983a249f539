#include "app/cli/guides/completion.h"

#include "io/scene/scene_file.h"
#include "io/track/catalogue.h"

// Offers the text as far as any of the characters in `ends`.
static void offer_part(const char *text, const char *ends, const char *typed) {
    size_t length = strcspn(text, ends);
    if (strlen(typed) <= length && strncmp(text, typed, strlen(typed)) == 0) {
        printf("%.*s\n", (int)length, text);
    }
}

static void offer(const char *word, const char *typed) {
    offer_part(word, "", typed);
}

static void offer_built_in(const char *folder, const char *extension, const char *typed) {
    NameList names = {0};
    folder_list(&names, data_path(folder).text, extension);
    for (int i = 0; i < names.count; i++) {
        offer(names.items[i], typed);
    }
    name_list_free(&names);
}

static void offer_operands(const char *operands, const char *typed) {
    if (strstr(operands, "TRACK") != NULL) {
        offer_built_in("models/tracks", TRACK_EXTENSION, typed);
    } else if (strstr(operands, "SCENE") != NULL) {
        offer_built_in("models/scenes", SCENE_FILES.extension, typed);
    } else if (strchr(operands, '|') != NULL) {
        offer_part(operands, "|", typed);
        for (const char *bar = strchr(operands, '|'); bar != NULL; bar = strchr(bar + 1, '|')) {
            offer_part(bar + 1, "|", typed);
        }
    }
}

static void offer_arguments(const Subcommand *command, const char *before, const char *typed) {
    OptionList options = subcommand_options(command);
    for (int k = 0; k < options.count; k++) {
        const Option *option = options.items[k];
        if (typed[0] == '-') {
            offer(option->name, typed);
        } else if (option->kind != OPTION_FLAG && strcmp(option->name, before) == 0) {
            for (int i = 0; option->choices != NULL && option->choices[i] != NULL; i++) {
                offer(option->choices[i], typed);
            }
            return;
        }
    }
    if (typed[0] == '-') {
        offer("--help", typed);
    } else if (command->operands != NULL) {
        offer_operands(command->operands, typed);
    }
}

// What is left of a command's name after the finished words; NULL if they are not its own.
static const char *rest_of_name(const char *name, char *const *words, int finished) {
    for (int i = 0; i < finished && name[0] != '\0'; i++) {
        size_t length = strcspn(name, " ");
        if (strlen(words[i]) != length || strncmp(words[i], name, length) != 0) {
            return NULL;
        }
        name += length + (name[length] == ' ');
    }
    return name;
}

void completion_print(const Subcommand *const *commands, char *const *words, int word_count) {
    int finished = max_int(word_count - 1, 0);
    const char *typed = word_count > 0 ? words[finished] : "";
    for (int i = 0; commands[i] != NULL; i++) {
        const char *rest = rest_of_name(commands[i]->name, words, finished);
        if (rest != NULL && rest[0] != '\0') {
            offer_part(rest, " ", typed);
        } else if (rest != NULL) {
            offer_arguments(commands[i], words[finished - 1], typed);
        }
    }
    if (finished == 0 && typed[0] == '-') {
        offer("--help", typed);
        offer("--version", typed);
    }
}
