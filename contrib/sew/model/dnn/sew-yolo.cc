// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-yolo.h"

#include "ns3/sew-error.h"

#include <cmath>
#include <map>

namespace ns3::sew
{

namespace
{

struct YoloScale
{
    double depth;
    double width;
};

const std::map<std::string, YoloScale> YOLO_SCALES{{"yolov5n", {0.33, 0.25}},
                                                   {"yolov5s", {0.33, 0.5}},
                                                   {"yolov5m", {0.67, 0.75}},
                                                   {"yolov5l", {1, 1}},
                                                   {"yolov5x", {1.33, 1.25}}};

/// Adds modules to a graph. Each reads the one before, and returns its own tensor.
class YoloBuilder
{
  public:
    YoloBuilder(YoloScale scale, uint64_t height, uint64_t width)
        : m_scale(scale),
          m_last(m_graph.AddInput({3, height, width}))
    {
    }

    size_t Conv(uint64_t channels, uint64_t kernel, uint64_t stride)
    {
        const auto in = ShapeOf(m_last);
        const uint64_t out = Widen(channels);
        return Add("Conv", in[0] * out * kernel * kernel, {out, in[1] / stride, in[2] / stride});
    }

    /// Two 1x1 branches of half the channels, bottlenecks (1x1, 3x3) on one, and a 1x1 over both.
    size_t C3(uint64_t channels, double repeats)
    {
        const auto in = ShapeOf(m_last);
        const uint64_t out = Widen(channels);
        const uint64_t half = out / 2;
        const uint64_t bottlenecks = std::max(1L, std::lround(repeats * m_scale.depth));
        return Add("C3",
                   2 * in[0] * half + bottlenecks * 10 * half * half + out * out,
                   {out, in[1], in[2]});
    }

    /// A 1x1 to half the channels, three poolings, and a 1x1 over the four.
    size_t Sppf()
    {
        const auto in = ShapeOf(m_last);
        return Add("SPPF", 5 * in[0] * (in[0] / 2), in);
    }

    size_t Upsample()
    {
        const auto in = ShapeOf(m_last);
        return Add("Upsample", 0, {in[0], 2 * in[1], 2 * in[2]});
    }

    size_t Concat(size_t other)
    {
        const auto in = ShapeOf(m_last);
        return m_last = m_graph.AddLayer(NextName(),
                                         "Concat",
                                         0,
                                         {m_last, other},
                                         {{in[0] + ShapeOf(other)[0], in[1], in[2]}});
    }

    /// A 1x1 on each level, for three anchors with a box, a score and the classes.
    LayerGraph Detect(const std::vector<size_t>& levels, uint64_t classes)
    {
        double flops = 0;
        uint64_t boxes = 0;
        for (const size_t level : levels)
        {
            flops += 2.0 * static_cast<double>(m_graph.GetTensor(level).values * 3 * (5 + classes));
            boxes += 3 * ShapeOf(level)[1] * ShapeOf(level)[2];
        }
        m_graph.AddLayer(NextName(), "Detect", flops, levels, {{boxes, 5 + classes}});
        return m_graph;
    }

  private:
    LayerGraph::Shape ShapeOf(size_t tensor) const
    {
        return m_graph.GetTensor(tensor).shape;
    }

    uint64_t Widen(uint64_t channels) const
    {
        return std::lround(static_cast<double>(channels) * m_scale.width);
    }

    std::string NextName() const
    {
        return "model." + std::to_string(m_graph.GetLayers().size());
    }

    size_t Add(const char* kind, uint64_t multiplyAddsPerPixel, const LayerGraph::Shape& out)
    {
        return m_last = m_graph.AddLayer(
                   NextName(),
                   kind,
                   2.0 * static_cast<double>(multiplyAddsPerPixel * out[1] * out[2]),
                   {m_last},
                   {out});
    }

    YoloScale m_scale;
    LayerGraph m_graph;
    size_t m_last;
};

} // namespace

bool
IsYolo(const std::string& name)
{
    return YOLO_SCALES.count(name) > 0;
}

LayerGraph
BuildYolo(const std::string& name, uint64_t height, uint64_t width, uint64_t classes)
{
    if (!IsYolo(name))
    {
        Fail(Quote(name), " is not yolov5n, s, m, l or x");
    }
    if (height * width == 0 || height % 32 != 0 || width % 32 != 0)
    {
        Fail("YOLOv5 needs an image whose sides are multiples of 32, not ", height, 'x', width);
    }
    YoloBuilder net(YOLO_SCALES.at(name), height, width);
    net.Conv(64, 6, 2);
    net.Conv(128, 3, 2);
    net.C3(128, 3);
    net.Conv(256, 3, 2);
    const size_t backbone8 = net.C3(256, 6); // these are named for their stride
    net.Conv(512, 3, 2);
    const size_t backbone16 = net.C3(512, 9);
    net.Conv(1024, 3, 2);
    net.C3(1024, 3);
    net.Sppf();

    const size_t neck32 = net.Conv(512, 1, 1);
    net.Upsample();
    net.Concat(backbone16);
    net.C3(512, 3);
    const size_t neck16 = net.Conv(256, 1, 1);
    net.Upsample();
    net.Concat(backbone8);
    const size_t head8 = net.C3(256, 3);
    net.Conv(256, 3, 2);
    net.Concat(neck16);
    const size_t head16 = net.C3(512, 3);
    net.Conv(512, 3, 2);
    net.Concat(neck32);
    const size_t head32 = net.C3(1024, 3);
    return net.Detect({head8, head16, head32}, classes);
}

} // namespace ns3::sew
