// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <map>
#include <onnx/onnx_pb.h>
#include <set>
#include <string>
#include <vector>

namespace ns3::sew
{

/// An ONNX model in memory, from which models of its parts are made. Half precision is widened to
/// single, as ONNX Runtime does on a CPU, so that a cut rounds nothing.
class ModelFile
{
  public:
    /// Reads its external data too.
    explicit ModelFile(const std::string& path);

    /// It changes with the layers or the weights.
    size_t GetHash() const
    {
        return m_hash;
    }

    /// Its own, and those of its weights.
    const std::set<std::filesystem::path>& GetFiles() const
    {
        return m_files;
    }

    /// In memory.
    size_t GetBytes() const
    {
        return m_model.ByteSizeLong();
    }

    /// It must have one of this name.
    const onnx::ValueInfoProto& GetInput(const std::string& name) const;

    /// The name of its first output.
    const std::string& GetOutput() const;

    /// The model that makes these tensors from known ones.
    onnx::ModelProto Extract(const std::vector<std::string>& outputs,
                             const std::map<std::string, onnx::TypeProto>& known) const;

  private:
    onnx::ModelProto m_model;
    std::set<std::filesystem::path> m_files;
    size_t m_hash = 0;
};

} // namespace ns3::sew
