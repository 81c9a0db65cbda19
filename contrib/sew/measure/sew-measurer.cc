// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-measurer.h"

#include "sew-labels.h"
#include "sew-measure-store.h"
#include "sew-thread-loop.h"
#include "sew-trial-record.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <boost/container_hash/hash.hpp>
#include <malloc.h>

namespace ns3::sew
{

namespace
{
/// Raise it with any change that moves a result, so that none is taken from an older store.
constexpr int METHOD = 1;

/// Without labels, the first network's boxes above this score stand for them.
constexpr float SURE_SCORE = 0.25;

/// A network with a cut and a codec, or untouched.
struct Trial
{
    size_t network = 0;
    size_t place = 0; ///< of the cut among the network's
    Codec codec{};
    size_t hash = 0;
};

class Measurer
{
  public:
    explicit Measurer(const MeasureRequest& request)
        : m_request(request),
          m_pictures(ListPictures(request.images)),
          m_hashes(m_pictures.size())
    {
        const cv::Mat sample = DecodePicture(ReadFile(m_pictures[0]), m_pictures[0]);
        for (const NetworkRequest& network : request.networks)
        {
            AddNetwork(network, sample);
        }
        m_result.kind = GetOutput().GetKind();
        m_result.images = m_pictures.size();
        if (!request.detections.empty() && !GetOutput().IsDetector())
        {
            Fail("--detections needs a detector");
        }
        if (!request.labels.empty())
        {
            m_result.unlabelled = CountUnlabelled(request.labels, m_pictures, GetOutput());
        }
    }

    MeasureResult Run()
    {
        // A broken file should show now, and not after hours.
        ForEach("checking", m_pictures.size(), [this](size_t picture) { Identify(picture); });
        m_store.emplace(m_request.store);
        std::vector<size_t> open;
        for (size_t picture = 0; picture < m_pictures.size(); ++picture)
        {
            if (std::any_of(m_trials.begin(), m_trials.end(), [&](const Trial& trial) {
                    return !m_store->Find(GetKey(trial, picture));
                }))
            {
                open.push_back(picture);
            }
        }
        m_result.resumed = m_pictures.size() - open.size();
        ForEach("measuring", open.size(), [&](size_t index) { Try(open[index]); });
        SumUp();
        if (!m_request.detections.empty())
        {
            WriteDetections();
        }
        return m_result;
    }

  private:
    const NetworkOutput& GetOutput() const
    {
        return m_benches[0].GetOutput();
    }

    void RefuseAsOutput(const std::filesystem::path& input) const
    {
        for (const auto& [option, output] : {std::pair("--out", m_request.profile),
                                             std::pair("--detections", m_request.detections)})
        {
            if (std::error_code absent; equivalent(input, output, absent))
            {
                Fail(option, " would replace ", input.string(), ", which the command reads");
            }
        }
    }

    void AddNetwork(const NetworkRequest& network, const cv::Mat& sample)
    {
        const TrialBench& bench = m_benches.emplace_back(network, m_request, sample);
        if (bench.GetOutput().IsDetector() != GetOutput().IsDetector() ||
            bench.GetOutput().GetClasses() != GetOutput().GetClasses())
        {
            Fail(network.path,
                 " and ",
                 m_request.networks[0].path,
                 " do not have the same task and classes, so their accuracies cannot be compared");
        }
        for (const std::filesystem::path& file : bench.GetFiles())
        {
            RefuseAsOutput(file);
        }
        m_result.difference = std::max(m_result.difference, bench.GetDifference());
        const auto add = [&](size_t place, const Codec& codec, const auto& tensors) {
            const size_t reference = m_request.labels.empty() ? m_benches[0].GetHash() : 0;
            m_trials.push_back(
                {m_benches.size() - 1,
                 place,
                 codec,
                 boost::hash_value(
                     std::tuple(METHOD, bench.GetHash(), reference, tensors, codec.GetName()))});
        };
        add(0, {}, network.cuts);
        size_t place = 0;
        for (const auto& [cut, tensors] : network.cuts)
        {
            for (const std::string& name : m_request.codecs)
            {
                if (const Codec codec = Codec::Parse(name, "--codecs");
                    codec.kind != Codec::JPEG || cut == 0)
                {
                    add(place, codec, tensors);
                }
            }
            ++place;
        }
    }

    void ForEach(const char* label, size_t count, const std::function<void(size_t)>& work) const
    {
        RunOnThreads(m_request.jobs, count, Progress(label, m_request.progressDescriptor), work);
    }

    struct Sample
    {
        cv::Mat pixels;
        std::vector<Detection> labels;
        size_t hash = 0; ///< of both
    };

    Sample Load(size_t picture) const
    {
        const std::string bytes = ReadFile(m_pictures[picture]);
        Sample sample{DecodePicture(bytes, m_pictures[picture]), {}};
        if (!m_request.labels.empty())
        {
            sample.labels =
                ReadLabels(GetLabelPath(m_request.labels, m_pictures[picture]), GetOutput());
        }
        sample.hash = std::hash<std::string>()(bytes + nlohmann::json(sample.labels).dump());
        return sample;
    }

    void Identify(size_t picture)
    {
        RefuseAsOutput(m_pictures[picture]);
        if (!m_request.labels.empty())
        {
            RefuseAsOutput(GetLabelPath(m_request.labels, m_pictures[picture]));
        }
        m_hashes[picture] = Load(picture).hash;
    }

    size_t GetKey(const Trial& trial, size_t picture) const
    {
        return std::hash<std::string>()(Concat(trial.hash, ' ', m_hashes[picture]));
    }

    void Try(size_t picture)
    {
        Sample sample = Load(picture);
        m_hashes[picture] = sample.hash;
        std::vector<std::pair<size_t, MeasureStore::Bytes>> entries;
        TrialBench::Pass pass;
        for (const Trial& trial : m_trials)
        {
            TrialBench& bench = m_benches[trial.network];
            const bool untouched = trial.codec.kind == Codec::NONE;
            const bool first = &trial == m_trials.data();
            if (untouched)
            {
                pass = bench.RunUntouched(sample.pixels);
            }
            if (first && m_request.labels.empty())
            {
                std::copy_if(pass.outcome.detections.begin(),
                             pass.outcome.detections.end(),
                             std::back_inserter(sample.labels),
                             [this](const Detection& each) {
                                 return each.score > SURE_SCORE &&
                                        !(GetOutput().IsDetector() && each.box.empty());
                             });
            }
            if (!m_store->Find(GetKey(trial, picture)))
            {
                auto record = ToRecord(untouched ? pass.outcome
                                                 : bench.RunCoded(pass, trial.place, trial.codec),
                                       sample.labels,
                                       GetOutput());
                if (untouched)
                {
                    AddBoxes(record, pass.outcome.detections, sample.pixels.size());
                }
                entries.emplace_back(GetKey(trial, picture), nlohmann::json::to_cbor(record));
            }
        }
        m_store->Add(entries);
    }

    nlohmann::json GetRecord(const Trial& trial, size_t picture)
    {
        return nlohmann::json::from_cbor(m_store->Find(GetKey(trial, picture)).value());
    }

    void SumUp()
    {
        Accuracy untouched;
        for (const Trial& trial : m_trials)
        {
            const TrialSums sums = SumRecords(
                m_pictures.size(),
                [&](size_t picture) { return GetRecord(trial, picture); },
                GetOutput());
            m_result.classesSeen = sums.labelledClasses;
            if (std::isnan(sums.accuracy.all))
            {
                Fail(m_request.labels.empty() ? "the network finds nothing in these images, so "
                                                "there is nothing to agree with"
                                              : "--labels: no image has an object");
            }
            if (trial.codec.kind == Codec::NONE)
            {
                untouched = sums.accuracy;
                m_result.networks.push_back(
                    {untouched.all, untouched.GetInterval(), {}, {}, sums.seconds});
                for (const auto& [cut, tensors] : m_request.networks[trial.network].cuts)
                {
                    m_result.networks.back().cuts.push_back(cut);
                }
                continue;
            }
            Measurement& network = m_result.networks.back();

            network.coded.push_back({network.cuts[trial.place],
                                     trial.codec.GetName(),
                                     sums.bytes,
                                     sums.bytesDeviation,
                                     sums.seconds[0],
                                     sums.seconds[1],
                                     sums.accuracy.all,
                                     (untouched - sums.accuracy).GetInterval()});
        }
    }

    /// In COCO's form for results.
    void WriteDetections()
    {
        AtomicFile file(m_request.detections);
        const char* separator = "";
        file.Write("[");
        for (size_t picture = 0; picture < m_pictures.size(); ++picture)
        {
            for (const std::string& result :
                 ToCocoResults(GetRecord(m_trials[0], picture), m_pictures[picture]))
            {
                file.Write(std::exchange(separator, ",\n") + result);
            }
        }
        file.Write("]\n");
        file.Commit();
    }

    const MeasureRequest& m_request;
    std::vector<std::filesystem::path> m_pictures;
    std::vector<size_t> m_hashes; ///< of each picture with its labels
    std::vector<TrialBench> m_benches;
    std::vector<Trial> m_trials; ///< each network's untouched one comes before its others
    std::optional<MeasureStore> m_store;
    MeasureResult m_result;
};
} // namespace

MeasureResult
Measure(const MeasureRequest& request)
{
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // fresh pages for each tensor are slow
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    cv::setNumThreads(0); // the pictures are shared out instead
    return Measurer(request).Run();
}

} // namespace ns3::sew
