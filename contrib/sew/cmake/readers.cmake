# SPDX-License-Identifier: GPL-2.0-or-later

# What reads and writes files.

sew_add_files(sew model/io error hash-random input-log setting-names)
sew_add_files(sew model/io/text cell clock line-reader quantity unit-names)
sew_add_files(sew model/io/table
  column-sample date-order first-row table table-dialect table-layout table-reader unit-cells)
sew_add_files(sew model/io/output atomic-file output-folder temporary unlisted-files)
sew_add_files(sew model/dnn
  codec cut-choice graph-file layer-graph measurement network profile-file profile-json
  split-profile splitter yolo yolo-choice)
sew_add_files(sew model/trace
  iperf-intervals iperf-json iperf-log rate-trace recording-columns synthetic-trace time-columns
  time-stamps time-units trace-columns trace-file trace-logs trace-table)

# How options spell the settings of the readers and learners.

# The learners' seam and data. Only the first two calls have public headers, so scripts need neither
# Eigen nor xsimd.
sew_add_files(sew_learn model/learn
  lane-pool learner learner-registry memory-ledger page-cache remaining-work trained-model training
  work)
sew_add_files(sew_learn model/learn/data binary-file cluster-generator data-set npy schema)
list(APPEND sew_headers ${sew_learn_headers})
sew_add_files(sew_learn model/learn/data column-choice column-roles data-selection data-table text-import)
