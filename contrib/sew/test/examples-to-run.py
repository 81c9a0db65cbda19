# SPDX-License-Identifier: GPL-2.0-or-later

# For ns-3's test.py: the command, whether to run it, and whether to run it under valgrind.
cpp_examples = [
    ("sew-example", "True", "True"),
    ("sew-own-network --stop=1.5s", "True", "False"),
    ("sew-two-servers", "True", "True"),
    ("sew-come-and-go", "True", "True"),
    ("sew-burst-radios", "True", "True"),
]
