"""The grader: what a student, a class and Gradescope all run."""
