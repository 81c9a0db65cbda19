// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-measurer.h"

#include "sew-labels.h"
#include "sew-measure-store.h"
#include "sew-scoring.h"
#include "sew-trial-bench.h"
#include "sweep/sew-progress.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <future>
#include <malloc.h>

namespace ns3::sew
{

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detection, category, score, box.x, box.y, box.width, box.height)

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

    /// Runs the work on all threads. Of several failures, that with the lowest index is thrown.
    void ForEach(const char* label, size_t count, const std::function<void(size_t)>& work) const
    {
        Progress progress(label, m_request.progressDescriptor);
        std::mutex mutex;
        std::atomic<size_t> next = 0;
        double done = 0;
        std::map<size_t, std::exception_ptr> failures;
        const auto loop = [&] {
            for (size_t index = next++; index < count; index = next++)
            {
                try
                {
                    work(index);
                    const std::lock_guard lock(mutex);
                    progress.Update(++done / static_cast<double>(count));
                }
                catch (const std::exception&)
                {
                    next = count;
                    const std::lock_guard lock(mutex);
                    failures[index] = std::current_exception();
                }
            }
        };
        {
            std::vector<std::future<void>> threads(std::min<size_t>(m_request.jobs, count));
            std::generate(threads.begin(), threads.end(), [&loop] {
                return std::async(std::launch::async, loop);
            });
        }
        if (!failures.empty())
        {
            std::rethrow_exception(failures.begin()->second);
        }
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
                                       sample.labels);
                if (untouched)
                {
                    record["detections"] = pass.outcome.detections;
                    record["size"] = {sample.pixels.cols, sample.pixels.rows};
                }
                entries.emplace_back(GetKey(trial, picture), nlohmann::json::to_cbor(record));
            }
        }
        m_store->Add(entries);
    }

    nlohmann::json ToRecord(const TrialBench::Outcome& outcome,
                            const std::vector<Detection>& labels) const
    {
        auto categories = nlohmann::json::array();
        for (const Detection& label : labels)
        {
            categories.push_back(label.category);
        }
        auto findings = nlohmann::json::array();
        for (const Finding& finding : Judge(outcome.detections, labels, GetOutput().IsDetector()))
        {
            findings.push_back({finding.score, finding.category, finding.hits});
        }
        return {{"bytes", outcome.bytes},
                {"seconds", outcome.seconds},
                {"labels", categories},
                {"findings", findings}};
    }

    nlohmann::json GetRecord(const Trial& trial, size_t picture)
    {
        return nlohmann::json::from_cbor(m_store->Find(GetKey(trial, picture)).value());
    }

    /// Over all pictures, which are read back for one trial at a time.
    struct Sums
    {
        Accuracy accuracy;
        std::vector<double> bytes;
        std::vector<double> seconds; ///< medians
    };

    Sums GetSums(const Trial& trial)
    {
        Sums sums;
        Scorer scorer(GetOutput());
        std::vector<std::vector<double>> times;
        for (size_t picture = 0; picture < m_pictures.size(); ++picture)
        {
            const nlohmann::json record = GetRecord(trial, picture);
            std::vector<Finding> findings;
            for (const auto& finding : record["findings"])
            {
                findings.push_back({finding[0], finding[1], finding[2]});
            }
            scorer.Add(findings, record["labels"]);
            sums.bytes.push_back(record["bytes"]);
            times.resize(record["seconds"].size());
            for (size_t i = 0; i < times.size(); ++i)
            {
                times[i].push_back(record["seconds"][i]);
            }
        }
        sums.accuracy = scorer.Finish();
        m_result.classesSeen = scorer.CountLabelledClasses();
        for (std::vector<double>& each : times)
        {
            sums.seconds.push_back(boost::math::statistics::median(each));
        }
        return sums;
    }

    void SumUp()
    {
        Accuracy untouched;
        for (const Trial& trial : m_trials)
        {
            const Sums sums = GetSums(trial);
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
            const auto [mean, variance] =
                boost::math::statistics::mean_and_sample_variance(sums.bytes);
            network.coded.push_back({network.cuts[trial.place],
                                     trial.codec.GetName(),
                                     mean,
                                     sums.bytes.size() > 1 ? std::sqrt(variance) : 0,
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
            const nlohmann::json record = GetRecord(m_trials[0], picture);
            const auto [width, height] = record["size"].get<std::array<double, 2>>();
            const std::string stem = m_pictures[picture].stem();
            const bool number =
                stem.size() < 19 && stem.find_first_not_of("0123456789") == std::string::npos;
            for (const Detection found : record["detections"])
            {
                const cv::Rect2d& box = found.box;
                const nlohmann::json entry{
                    {"image_id", number ? nlohmann::json(std::stoull(stem)) : nlohmann::json(stem)},
                    {"category_id", found.category},
                    {"bbox",
                     {box.x * width, box.y * height, box.width * width, box.height * height}},
                    {"score", found.score}};
                file.Write(std::exchange(separator, ",\n") +
                           entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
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
