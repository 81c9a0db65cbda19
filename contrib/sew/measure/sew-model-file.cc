// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-model-file.h"

#include "onnx/sew-onnx-graph.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <boost/container_hash/hash.hpp>
#include <fstream>
#include <opencv2/core.hpp>
#include <set>

namespace ns3::sew
{

namespace
{
constexpr auto HALF = onnx::TensorProto::FLOAT16;
constexpr auto SINGLE = onnx::TensorProto::FLOAT;

/// Brings all of a model's weights into memory, in single precision.
class WeightLoader
{
  public:
    WeightLoader(std::filesystem::path folder, size_t& hash, std::set<std::filesystem::path>& files)
        : m_folder(std::move(folder)),
          m_hash(hash),
          m_files(files)
    {
    }

    void Visit(onnx::GraphProto& graph) // NOLINT(misc-no-recursion)
    {
        graph.clear_value_info();
        for (auto* values : {graph.mutable_input(), graph.mutable_output()})
        {
            for (onnx::ValueInfoProto& value : *values)
            {
                if (value.type().tensor_type().elem_type() == HALF)
                {
                    value.mutable_type()->mutable_tensor_type()->set_elem_type(SINGLE);
                }
            }
        }
        for (onnx::TensorProto& tensor : *graph.mutable_initializer())
        {
            Visit(tensor);
        }
        Visit(*graph.mutable_node());
    }

    void Visit(OnnxNodes& nodes) // NOLINT(misc-no-recursion)
    {
        for (onnx::NodeProto& node : nodes)
        {
            for (onnx::AttributeProto& attribute : *node.mutable_attribute())
            {
                if ((attribute.name() == "to" || attribute.name() == "dtype") &&
                    attribute.i() == HALF)
                {
                    attribute.set_i(SINGLE);
                }
                if (attribute.has_t())
                {
                    Visit(*attribute.mutable_t());
                }
                if (attribute.has_g())
                {
                    Visit(*attribute.mutable_g());
                }
            }
        }
    }

  private:
    void Visit(onnx::TensorProto& tensor)
    {
        if (tensor.data_location() == onnx::TensorProto::EXTERNAL)
        {
            Load(tensor);
        }
        if (tensor.data_type() != HALF)
        {
            return;
        }
        std::vector<uint16_t> halves(tensor.int32_data().begin(), tensor.int32_data().end());
        const auto* raw = reinterpret_cast<const uint16_t*>(tensor.raw_data().data());
        halves.insert(halves.end(), raw, raw + tensor.raw_data().size() / 2);
        cv::Mat singles;
        cv::Mat(1, static_cast<int>(halves.size()), CV_16F, halves.data())
            .convertTo(singles, CV_32F);
        tensor.clear_int32_data();
        tensor.set_raw_data(std::string(singles.datastart, singles.dataend));
        tensor.set_data_type(SINGLE);
    }

    void Load(onnx::TensorProto& tensor)
    {
        std::map<std::string, std::string> place{{"offset", "0"}};
        for (const auto& entry : tensor.external_data())
        {
            place[entry.key()] = entry.value();
        }
        const auto name = std::filesystem::path(place["location"]).lexically_normal();
        if (name.empty() || name.is_absolute() || *name.begin() == "..")
        {
            Fail("its weights in ", Quote(place["location"]), " lie outside its folder");
        }
        std::error_code error;
        const uint64_t size = file_size(m_folder / name, error);
        if (error)
        {
            Fail("cannot read its weights in ", (m_folder / name).string(), ": ", error.message());
        }
        const std::string setting = "the place of " + Quote(tensor.name()) + " in " + name.string();
        const uint64_t offset = ParseCount(place["offset"], 0, size, setting);
        std::string& bytes = *tensor.mutable_raw_data();
        bytes.resize(place.count("length") == 0
                         ? size - offset
                         : ParseCount(place["length"], 0, size - offset, setting));
        std::ifstream file(m_folder / name, std::ios::binary);
        if (!file.seekg(static_cast<std::streamoff>(offset))
                 .read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        {
            Fail("cannot read its weights in ", (m_folder / name).string());
        }
        boost::hash_combine(m_hash, std::hash<std::string>()(bytes));
        m_files.insert(m_folder / name);
        tensor.clear_external_data();
        tensor.clear_data_location();
    }

    std::filesystem::path m_folder;
    size_t& m_hash;
    std::set<std::filesystem::path>& m_files;
};
} // namespace

ModelFile::ModelFile(const std::string& path)
    : m_files{path}
{
    const std::string bytes = ReadFile(path);
    m_hash = std::hash<std::string>()(bytes);
    if (!m_model.ParseFromString(bytes) || m_model.graph().output().empty())
    {
        Fail("it is not a whole ONNX model");
    }
    WeightLoader loader(std::filesystem::path(path).parent_path(), m_hash, m_files);
    loader.Visit(*m_model.mutable_graph());
    for (onnx::FunctionProto& function : *m_model.mutable_functions())
    {
        loader.Visit(*function.mutable_node());
    }
}

const onnx::ValueInfoProto&
ModelFile::GetInput(const std::string& name) const
{
    const auto& inputs = m_model.graph().input();
    return *std::find_if(inputs.begin(), inputs.end(), [&name](const auto& input) {
        return input.name() == name;
    });
}

const std::string&
ModelFile::GetOutput() const
{
    return m_model.graph().output(0).name();
}

onnx::ModelProto
ModelFile::Extract(const std::vector<std::string>& outputs,
                   const std::map<std::string, onnx::TypeProto>& known) const
{
    onnx::ModelProto part;
    part.set_ir_version(std::max<int64_t>(4, m_model.ir_version())); // weights need not be inputs
    *part.mutable_opset_import() = m_model.opset_import();
    *part.mutable_functions() = m_model.functions();
    onnx::GraphProto& graph = *part.mutable_graph();
    graph.set_name("part");

    std::set<std::string> needed(outputs.begin(), outputs.end());
    const auto lacks = [&](const std::string& name) {
        return !name.empty() && needed.count(name) > 0 && known.count(name) == 0;
    };
    const auto nodes = SortNodes(m_model.graph().node());
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node)
    {
        if (std::any_of((*node)->output().begin(), (*node)->output().end(), lacks))
        {
            const auto reads = ListReads(**node);
            needed.insert(reads.begin(), reads.end());
            // What it makes again must not take the name of an input.
            for (std::string& name : *(*graph.add_node() = **node).mutable_output())
            {
                name += known.count(name) == 0 ? "" : "~again";
            }
        }
    }
    std::reverse(graph.mutable_node()->pointer_begin(), graph.mutable_node()->pointer_end());
    for (const onnx::TensorProto& tensor : m_model.graph().initializer())
    {
        if (needed.count(tensor.name()) > 0)
        {
            *graph.add_initializer() = tensor;
        }
    }
    for (const onnx::SparseTensorProto& tensor : m_model.graph().sparse_initializer())
    {
        if (needed.count(tensor.values().name()) > 0)
        {
            *graph.add_sparse_initializer() = tensor;
        }
    }
    for (const std::string& name : needed)
    {
        if (known.count(name) > 0)
        {
            graph.add_input()->set_name(name);
            *graph.mutable_input()->rbegin()->mutable_type() = known.at(name);
        }
    }
    for (const std::string& name : outputs)
    {
        graph.add_output()->set_name(name);
    }
    return part;
}

} // namespace ns3::sew
