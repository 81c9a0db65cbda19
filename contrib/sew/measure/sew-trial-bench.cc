// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trial-bench.h"

#include "sew-jpeg.h"

#include "ns3/sew-error.h"

#include <boost/container_hash/hash.hpp>
#include <ctime>

namespace ns3::sew
{

namespace
{
/// Adds the processor time that the work takes on this thread.
template <typename Work>
void
AddSeconds(std::vector<double>& seconds, const Work& work)
{
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    };
    const double start = now();
    work();
    seconds.push_back(now() - start);
}

cv::Mat
ToValues(const Ort::Value& output)
{
    const auto info = output.GetTensorTypeAndShapeInfo();
    return {1,
            static_cast<int>(info.GetElementCount()),
            CV_32F,
            const_cast<float*>(output.GetTensorData<float>())};
}
} // namespace

TrialBench::TrialBench(const NetworkRequest& network,
                       const MeasureRequest& request,
                       const cv::Mat& sample)
    : m_shape(network.inputShape)
{
    for (const auto& [cut, tensors] : network.cuts)
    {
        m_cuts.push_back(tensors);
    }
    m_planar = m_shape.at(1) == 3;
    m_size = cv::Size(static_cast<int>(m_shape.at(m_planar ? 3 : 2)),
                      static_cast<int>(m_shape.at(m_planar ? 2 : 1)));
    try
    {
        Load(network, request, sample);
    }
    catch (const Ort::Exception& error)
    {
        Fail(network.path,
             ": ONNX Runtime cannot run it at ",
             m_size.height,
             'x',
             m_size.width,
             ": ",
             std::string(error.what()).substr(0, 400));
    }
    catch (const Error& error)
    {
        Fail(network.path, ": ", error.what());
    }
}

void
TrialBench::Load(const NetworkRequest& network,
                 const MeasureRequest& request,
                 const cv::Mat& sample)
{
    const ModelFile model(network.path);
    m_files = model.GetFiles();
    m_type = model.GetInput(m_cuts[0].at(0)).type().tensor_type().elem_type();
    if (m_type != onnx::TensorProto::FLOAT && m_type != onnx::TensorProto::UINT8)
    {
        Fail("its input is not fp32, fp16 or uint8");
    }
    TensorMap whole = ToInput(CameraFrame::Letterbox(sample, m_size).pixels);
    m_network.emplace(model, std::vector(m_cuts.begin() + 1, m_cuts.end()), whole);
    TensorMap parts = whole;
    const Ort::Value& output = CutNetwork(model, {}, whole).Finish(0, whole);
    if (!output.IsTensor() ||
        output.GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
    {
        Fail("it is neither a detector nor a classifier: its first output holds no scores");
    }
    m_output.emplace(output.GetTensorTypeAndShapeInfo().GetShape(), m_size);
    m_output->CheckScores(output.GetTensorData<float>());
    const cv::Mat expected = ToValues(output);
    if (!cv::checkRange(expected))
    {
        Fail("its output is not finite");
    }
    for (size_t part = 0; part < m_network->GetParts(); ++part) // the codec none
    {
        TensorMap rest = parts;
        m_difference = std::max(m_difference,
                                cv::norm(ToValues(m_network->Finish(part, rest)),
                                         expected,
                                         cv::NORM_INF | cv::NORM_RELATIVE));
        m_network->Run(part, parts);
    }

    if (m_type == onnx::TensorProto::UINT8 && request.mean.size() + request.deviation.size() > 0)
    {
        Fail("--mean and --std would have no effect, as its input is uint8");
    }
    if (!m_output->IsDetector()) // ImageNet's
    {
        m_mean = {0.485, 0.456, 0.406};
        m_deviation = {0.229, 0.224, 0.225};
    }
    std::copy(request.mean.begin(), request.mean.end(), m_mean.val);
    std::copy(request.deviation.begin(), request.deviation.end(), m_deviation.val);
    m_hash =
        boost::hash_value(std::tuple(model.GetHash(), m_shape, request.mean, request.deviation));
}

TensorMap
TrialBench::ToInput(const cv::Mat& pixels) const
{
    const auto tensor = MakeTensor(m_shape, m_type);
    const bool floats = m_type == onnx::TensorProto::FLOAT;
    const int depth = floats ? CV_32F : CV_8U;
    const cv::Mat stacked(3 * m_size.height,
                          m_size.width,
                          depth,
                          tensor->GetTensorMutableRawData());
    std::vector<cv::Mat> planes;
    cv::split(pixels, planes);
    for (int i = 0; i < 3; ++i)
    {
        cv::Mat plane =
            m_planar ? stacked.rowRange(i * m_size.height, (i + 1) * m_size.height) : cv::Mat();
        planes[i].convertTo(plane,
                            depth,
                            floats ? 1 / (255 * m_deviation[i]) : 1,
                            floats ? -m_mean[i] / m_deviation[i] : 0);
        planes[i] = plane;
    }
    if (!m_planar)
    {
        cv::merge(planes, cv::Mat(m_size, CV_MAKETYPE(depth, 3), stacked.data));
    }
    return {{m_cuts[0][0], tensor}};
}

TrialBench::Pass
TrialBench::RunUntouched(const cv::Mat& picture)
{
    Pass pass;
    pass.frame =
        (m_output->IsDetector() ? CameraFrame::Letterbox : CameraFrame::Crop)(picture, m_size);
    pass.tensors = ToInput(pass.frame.pixels);
    for (size_t part = 0; part < m_network->GetParts(); ++part)
    {
        AddSeconds(pass.outcome.seconds, [&] { m_network->Run(part, pass.tensors); });
    }
    const Ort::Value& output = m_network->Finish(m_network->GetParts(), pass.tensors);
    pass.outcome.detections = m_output->Read(output.GetTensorData<float>(), pass.frame.picture);
    return pass;
}

TrialBench::Outcome
TrialBench::RunCoded(const Pass& pass, size_t place, const Codec& codec)
{
    Outcome outcome;
    std::string message;
    TensorMap tensors = pass.tensors; // of those before the cut, the rest reads only shapes
    if (codec.kind == Codec::JPEG)
    {
        cv::Mat picture; // the receiver adds the bars
        AddSeconds(outcome.seconds, [&] {
            message = EncodeJpeg(pass.frame.pixels(pass.frame.picture), codec.level);
        });
        AddSeconds(outcome.seconds, [&] { picture = DecodeJpeg(message); });
        const cv::Mat pixels = pass.frame.pixels.clone();
        picture.copyTo(pixels(pass.frame.picture));
        tensors = ToInput(pixels);
    }
    else
    {
        std::vector<TensorView> sent;
        std::vector<TensorView> received;
        for (const std::string& name : m_cuts[place])
        {
            sent.push_back(ViewTensor(*pass.tensors.at(name)));
            received.push_back(
                ViewTensor(*(tensors[name] = MakeTensorLike(*pass.tensors.at(name)))));
        }
        AddSeconds(outcome.seconds, [&] { message = EncodeTensors(sent, codec.level); });
        AddSeconds(outcome.seconds, [&] { DecodeTensors(message, received, codec.level); });
    }
    outcome.bytes = message.size();
    outcome.detections = m_output->Read(m_network->Finish(place, tensors).GetTensorData<float>(),
                                        pass.frame.picture);
    return outcome;
}

} // namespace ns3::sew
