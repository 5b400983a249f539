"""The tools that students never get: starters, Gradescope, a whole class, and the proof."""
