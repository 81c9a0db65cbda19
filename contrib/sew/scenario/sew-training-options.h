// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-learner-registry.h"
#include "ns3/sew-option-names.h"
#include "ns3/sew-options.h"

namespace ns3::sew
{

/// The cores that this process may use.
size_t CountCores();

/// Makes the messages of ClusterGenerator name options: k, features and separation, or with the
/// prefix "train", trainK and so on.
SettingNames NameGeneratorOptions(const std::string& prefix);

/// Reads method, memory, threads, and those of k, covariance and trees that the family has. With
/// the prefix "train" they are trainMethod and so on. `defaults` has those for memory, trees and
/// perhaps k.
TrainingSettings ReadTrainingSettings(Options& options,
                                      const std::string& family,
                                      const std::string& prefix,
                                      Options::Texts defaults);

/// Reads label, header, ignore, keep and dates, and to train a classifier categorical.
DataRequest ReadDataRequest(Options& options, const OptionNames& names, bool classify);

/// The options that ReadDataRequest reads, for training data or else for a model's new data. They
/// have an effect with `needs`.
std::vector<OptionSpec> ListDataOptions(const OptionNames& names,
                                        const std::string& needs,
                                        bool training);

} // namespace ns3::sew
