# SPDX-License-Identifier: GPL-2.0-or-later

# The sources of the command.

sew_add_files(sew_cli cli
  commands gnuplot learning-commands learning-experiments learning-report main
  offloading-experiment offloading-report paper-command policy-comparison process progress
  record-command report resumable-jobs run-command run-page split-command split-figure statistics
  trace-command workers)
sew_add_files(sew_cli cli/sweep
  dispatcher file-watch grid sweep sweep-command sweep-figures sweep-job sweep-page sweep-results
  sweep-store sweep-tables)
