// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-tensor.h"

#include <string_view>

namespace ns3::sew
{

/// A node with what is known of its inputs. It is a copy, so that it can be rewritten.
struct OnnxNode
{
    onnx::NodeProto proto;
    std::vector<std::optional<OnnxTensor>> inputs; ///< nothing for one that is left out
    int64_t opset = 0;                             ///< of the standard operators

    bool Has(size_t input) const;

    /// Throws an Error if the input is left out.
    const OnnxTensor& In(size_t input) const;

    /// Null if the node lacks the attribute.
    const onnx::AttributeProto* Find(const std::string& name) const;

    int64_t GetInteger(const std::string& name, int64_t fallback) const;

    /// The attribute, or else the input that replaced it in later operator sets. It is empty if the
    /// node has neither. Throws NotKnown.
    std::vector<int64_t> GetList(const std::string& name, size_t input = SIZE_MAX) const;

    void SetInteger(const std::string& name, int64_t value);
    void Erase(const std::string& name);
};

/// The key of an operator in our tables: "Conv" for a standard one, "ms.QGemm" for one of ONNX
/// Runtime's, and otherwise its domain and name.
std::string KindOf(const onnx::NodeProto& node);

bool IsStandardDomain(const std::string& domain);

/// The node's name, or else that of its first output.
std::string NameOf(const onnx::NodeProto& node);

/// Such as "the 'Conv' node 'stem'".
std::string Describe(const onnx::NodeProto& node);

/// Whether a list of words, with blanks between them, has this one.
bool IsAmong(const std::string& word, std::string_view list);

} // namespace ns3::sew
