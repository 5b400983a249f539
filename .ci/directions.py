"""Checks that each module of src/ includes only the modules that it may use."""
import re
import sys
from pathlib import Path

# A module may also use whatever these use.
MAY_USE: dict[str, list[str]] = {
    "base": [],
    "collide": ["base"],
    "physics": ["collide"],
    "nav": ["base"],
    "ai": ["nav"],
    "level": ["base"],
    "game": ["physics", "ai", "level"],
    "io": ["game"],
    "bots": ["io"],
    "render": ["base"],
    "audio": ["base"],
    "ui": ["render"],
    "view": ["game", "ui", "audio"],
    "workbench": ["view", "io"],
    "sandbox": ["workbench"],
    "editor": ["workbench"],
    "app": ["sandbox", "editor", "bots"],
}
MODULE_OF_PUBLIC_HEADER = {"crowd": "nav"}
INCLUDE = re.compile(r'#include "(\w+)/(\w+)')


def reachable(module: str) -> set[str]:
    return {module}.union(*(reachable(used) for used in MAY_USE[module]))


def faults_in(path: Path, module: str) -> list[str]:
    faults = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if found := INCLUDE.match(line):
            folder, name = found.groups()
            used = MODULE_OF_PUBLIC_HEADER.get(name, name) if folder == "hover" else folder
            if used not in reachable(module):
                faults.append(f"{path}:{number}: {module} may not use {used}")
    return faults


def main() -> int:
    faults = []
    for path in sorted(Path("src").glob("*/**/*.[ch]")):
        module = path.parts[1]
        faults += faults_in(path, module) if module in MAY_USE else [f"{path}: unknown module"]
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
