// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <rapidcheck.h>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using TraceFile = Fixture;

namespace
{
RateTrace
ReadText(const std::string& text, const TraceRequest& request = {})
{
    WriteFile("trace", text);
    return ReadTraceFile("trace", request);
}

double
LagOneCorrelation(const std::vector<double>& values)
{
    const double mean =
        std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    double across = 0;
    double square = 0;
    for (size_t i = 1; i < values.size(); ++i)
    {
        across += (values[i] - mean) * (values[i - 1] - mean);
        square += (values[i] - mean) * (values[i] - mean);
    }
    return across / square;
}
} // namespace

TEST_F(TraceFile, EveryWayOfSavingGivesTheSameTrace)
{
    for (const char* text : {
             "time_s,rate_mbps\n0,100.5\n2,0\n4,1250\n",
             "\xef\xbb\xbftime_s,rate_mbps\r\n0,100.5\r\n2,0\r\n4,1250",
             "time_s,rate_mbps\r0,100.5\r2,0\r4,1250\r",
             "time_s;rate_mbps\n0;100,5\n2;0\n4;1250\n",
             "sep=;\ntime_s;rate_mbps\n0;100.5\n2;0\n4;1250\n",
             "TIME_S\tRATE_MBPS\n0\t100,5\n2\t0\n4\t1250\n",
             "\"time_s\",\"rate_mbps\"\n\"0\",\"100,5\"\n\"2\",\"0\"\n\"4\",\"1250\"\n",
             "Walk of 3 May,\n,\nTime (s),Rate (Mbit/s)\n\n0,100.5\n2,0\n\n4,1250\n,\n",
             "My walk\nTime (ms), Rate (kbps)\n0, 100500\n2000, 0\n4000, 1250000\n",
             "# seconds, Mbit/s\n  0   100.5\n  2   0\n  4   1.25e3\n",
             "t,note,rate_MBps\n0,\"a, \"\"b\"\"\nc\",12.5625\n2,5\" screen,0\n4,,156.25\n",
             "time_s,rate_mbps\n0,100.5,\n2,0,\n4,1250,\n",
             "# time_s,rate_kbps\n0,100500\n2,0\n4,1250000\n",
             "Time,Rate\n[ms],[kbit/s]\n0,100500\n2000,0\n4000,1250000\n",
         })
    {
        SCOPED_TRACE(text);
        const RateTrace trace = ReadText(text);
        EXPECT_THAT(trace.rates, ElementsAre(100.5e6, 0, 1250e6));
        EXPECT_THAT(trace.seconds, ElementsAre(2, 2, 2));
    }
}

TEST_F(TraceFile, WhatWouldBeAGuessIsNamed)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "is empty"},
        {"rate_mbps\n", "no rows"},
        {"100\nabc\n200\n", "line 2, column 1: 'abc' is not a finite number"},
        {"rate_mbps\n1O0\n200\n", "line 2"},
        {"100\n-5\n", "line 2: the rate -5 is negative"},
        {"nan\n-\n", "has no rates"},
        {"unix_time,mbps\n5,1\n9,1\n",
         "could hold the time; give TraceRequest::time=unix_time or none"},
        {"# rates in kbps\n0 1000\n1 900\n", "speaks of kbps"},
        {"time,throughput,link_speed_mbps\n0,1,866\n", "throughput, link_speed_mbps; give"},
        {"time,dl_bitrate\n0,5\n", "does not name its unit"},
        {"site,mbps\na,1\nTotal,1\n", "is no sample"},
        {"time,mbps\n2024-05-03 10:00:00,#DIV/0!\n2024-05-03 10:00:01,1\n", "line 2"},
        {"100\ninf\n", "line 2"},
        {"time,rate_mbps\n05/33/2024 10:00:00,1\n", "line 2"},
        {"1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n", "TraceRequest::format=table or mahimahi"},
        {"Timestamp,CellID,DL_bitrate,UL_bitrate\n2020.01.01_10.00.00,0,1,2\n",
         "DL_bitrate, UL_bitrate; give"},
        {"Connecting\n[ ID] Interval Transfer\n", "no intervals"},
        {R"({"intervals": [], "error": "unable to connect"})", "unable to connect"},
        {R"({"intervals": [{"sum": {"seconds": 1, "bits_per_second": 5)", "not the whole JSON"},
        {"100\n#DIV/0!\n200\n", "line 2"},
        {"t,rate_mbps\n0,1\n1\n2,3\n", "line 3 has 1 cells"},
        {"t,rate_mbps\n0,1\n,2\n2,3\n", "the value is missing"},
        {"t,rate_mbps\n0,1\n2,1\n1,3\n", "line 4: time runs backwards"},
        {"time,rate_mbps\n0,1\n1000,1\n", "no stated unit"},
        {"up_mbps,down_mbps\n1,2\n", "up_mbps, down_mbps; give TraceRequest::column"},
        {"throughput\n100\n", "give TraceRequest::unit"},
        {"96000000\n", "too large to be taken for Mbit/s"},
        {"91,5\n23,7\n96,1\n", "TraceRequest::column"},
        {"t\trate_mbps\n0\t1,250\n1\t900\n", "thousands separator"},
        {"t;rate_mbps\n0;1.250\n1;900,5\n", "thousands separator"},
        {"rate_mbps\n\"1\n", "quote is never closed"},
        {std::string("\xff\xfe"
                     "1\0\n\0",
                     6),
         "not UTF-8"},
        {std::string(5 << 20, '1'), "longer than the limit"},
    };
    for (const auto& [text, message] : cases)
    {
        EXPECT_THAT(ErrorOf([&text = text] { ReadText(text); }), HasSubstr(message))
            << text.substr(0, 50);
    }
}

TEST_F(TraceFile, MessagesNameSettingsAsTheCallerDoes)
{
    const std::string text = "t,kbps\n0,1\n";
    TraceRequest request;
    request.unit = "Mbps";
    const auto refusal = [&] { return ErrorOf([&] { ReadText(text, request); }); };
    EXPECT_EQ(refusal(),
              "TraceRequest::unit: column kbps of trace states kbps, not Mbps; leave the setting "
              "out, or mend the file");
    request.names = SettingNames([](const std::string& field) { return "link." + field; }, "key");
    EXPECT_THAT(refusal(), testing::MatchesRegex("link.unit: .* leave the key out.*"));
    EXPECT_THAT(ErrorOf([] { Simulate("--cell=trace --cellUnit=Mbps"); }),
                testing::MatchesRegex("--cellUnit: .* leave the option out.*"));
}

TEST_F(TraceFile, ColumnsAreChosenByNameOrNumber)
{
    const std::string text = "up,down\n1,2\n3,4\n";
    EXPECT_THAT(ReadText(text, {"DOWN", "kbps", ""}).rates, ElementsAre(2e3, 4e3));
    EXPECT_THAT(ReadText(text, {"1", "Gbps", "", 1}).rates, ElementsAre(1e9));
    EXPECT_THAT(ErrorOf([&] { ReadText(text, {"side", "", ""}); }), HasSubstr("it has up, down"));
    EXPECT_THAT(ErrorOf([&] { ReadText(text, {"1", "bps", "", 3}); }), HasSubstr("only 2 rows"));
}

TEST_F(TraceFile, RowsWithOneStampShareItsTime)
{
    EXPECT_THAT(ReadText("5 1\n6 2\n6 3\n7 4\n10 5\n").seconds, ElementsAre(1, 0.5, 0.5, 3, 1));
}

TEST_F(TraceFile, AMissingRateHoldsTheOneBefore)
{
    const RateTrace trace = ReadText("t,rate_mbps\n0,-\n1,4\n2,\n3,NaN\n4,10\n");
    EXPECT_THAT(trace.rates, ElementsAre(4e6, 4e6, 4e6, 10e6));
    const auto shown = nlohmann::json::parse(Shell("sew trace trace").out);
    EXPECT_EQ(shown["samples"], 2);
    EXPECT_EQ(shown["missing"], 2);
    EXPECT_EQ(shown["mean_mbps"], 7);
    EXPECT_EQ(shown["time_mean_mbps"], 5.5);
    EXPECT_EQ(shown["duration_s"], 4);
}

TEST_F(TraceFile, ARunningTotalIsSpreadOverItsMissingCells)
{
    const std::string text = "t,bytes\n0,\n1,100\n2,200\n3,NA\n6,\n7,1200\n9,1300\n10,\n";
    const auto near = [](const std::vector<double>& values) {
        return testing::Pointwise(testing::DoubleEq(), values);
    };
    // 1,000 bytes came in the five seconds from 2 to 7.
    const RateTrace trace = ReadText(text, {"", "B/total", ""});
    EXPECT_THAT(trace.rates, near({800, 1600, 1600, 1600, 400}));
    EXPECT_THAT(trace.seconds, ElementsAre(1, 1, 3, 1, 2));
    EXPECT_THAT(ReadText(text, {"", "B/total", "", 2}).rates, near({800, 1600}));
    // Beside an interval, the total is that at its end.
    const RateTrace ends =
        ReadText("start,end,bytes\n0,1,50\n1,3,250\n3,4,\n6,7,1250\n", {"", "B/total", ""});
    EXPECT_THAT(ends.rates, near({800, 4000, 0, 4000}));
    EXPECT_THAT(ends.seconds, ElementsAre(2, 1, 2, 1));
    EXPECT_THAT(ErrorOf([] {
                    ReadText("t,bytes\n0,9\n1,\n2,5\n", {"", "B/total", ""});
                }),
                HasSubstr("falls after row 1"));
}

TEST_F(TraceFile, ClockTimesAreStamps)
{
    const RateTrace log =
        ReadText("Timestamp\tCellID\tDL_bitrate\tUL_bitrate\n2019.12.31_23.59.59\t0\t1\t500\n"
                 "2019.12.31_23.59.59\t0\t1\t-\n2020.01.01_00.00.02\t0\t1\t0\n",
                 {"ul_bitrate", "", ""});
    EXPECT_THAT(log.rates, ElementsAre(5e5, 5e5, 0));
    EXPECT_THAT(log.seconds, ElementsAre(1.5, 1.5, 3));
    EXPECT_THAT(ReadText("time,mbps\n2024-03-31T01:59:59.5+01:00,1\n2024-03-31T03:00:00+02:00,"
                         "1\n2024-03-31 01:00:02Z,1\n")
                    .seconds,
                ElementsAre(0.5, 2, 0.5));
    EXPECT_THAT(ReadText("timeMs,mbps\n0,1\n10,1\n").seconds, ElementsAre(0.01, 0.01));
    EXPECT_THAT(ReadText("Time (minutes),mbps\n0,1\n2,1\n").seconds, ElementsAre(120, 120));
    EXPECT_THAT(ReadText("when,mbps\n9:59:59,1\n10:00:01,1\n").seconds, ElementsAre(2, 2));
}

TEST_F(TraceFile, IperfGivesItsIntervalsWithoutTheOmittedOnes)
{
    const std::vector<std::string> intervals{
        R"({"streams": [{"seconds": 9}], "sum": {"seconds": 1, "bits_per_second": 1e3, "omitted": true}})",
        R"({"sum": {"seconds": 0.5, "bits_per_second": 2e6}})",
        R"({"sum": {"seconds": 2, "bits_per_second": 0}})"};
    std::string events = R"({"event":"start","data":{}})"
                         "\n";
    for (const std::string& interval : intervals)
    {
        events += R"({"event":"interval","data":)" + interval + "}\r\n";
    }
    for (const std::string& text : {R"({"start": {"a": {}}, "intervals": [)" + ListOf(intervals) +
                                        R"(], "end": {"sum": {}}})",
                                    events})
    {
        EXPECT_THAT(ReadText(text).rates, ElementsAre(2e6, 0));
        EXPECT_THAT(ReadText(text).seconds, ElementsAre(0.5, 2));
    }
}

TEST_F(TraceFile, MahimahiSpreadsEachPacketOverTheTimeBeforeIt)
{
    TraceRequest request;
    request.format = "mahimahi";
    const std::string text = "0\n4\n4\n1000\n2000\n";
    EXPECT_THAT(ReadText(text, request).seconds, ElementsAre(0.001, 0.003, 0.996, 1));
    EXPECT_THAT(ReadText(text, request).rates,
                testing::Pointwise(testing::DoubleEq(), {12e6, 8e6, 12e3 / 0.996, 12e3}));
    request.timed = false;
    EXPECT_THAT(ReadText(text, request).rates, ElementsAre(48e3, 12e3));
    std::string longer;
    for (int line = 0; line < 500; ++line)
    {
        longer += Concat(line * 30 + line * line % 7, '\n');
    }
    EXPECT_EQ(ReadText(longer).format, "mahimahi");
}

TEST_F(TraceFile, EveryRealTraceHasItsKnownMeanAndDrivesARun)
{
    if (DataFile("traces").empty())
    {
        GTEST_SKIP() << "SEW_DATA_DIR has no traces";
    }
    const std::vector<std::tuple<std::string, std::string, int, double>> traces{
        {"dataset_speedtest_ookla_full.csv", "uplink_Mbps", 11024, 68.438},
        {"output_11ax_sr_simulations_sce1.txt", "", 21000, 57.637},
        {"mi_0120_ul_udp_150_2.csv", "7", 1199, 24.168},
        {"iperf3-5g.json", "", 30, 417.158},
        {"5g_trace_100_walking", "", 800, 498.55},
        {"walking-trace.csv", "", 603, 332.886},
        {"Download_Driving_B_2019.12.14_10.16.30.csv", "DL_bitrate", 1155, 9.792},
        {"wifi_campus_231115-193217.txt", "", 200, 36.709},
        {"norway_bus_1", "", 266, 3.337},
        {"ATT-LTE-driving-2016.up", "", 19101, 1.910}};
    for (const auto& [name, column, samples, mean] : traces)
    {
        SCOPED_TRACE(name);
        const std::string path = DataFile("traces/" + name);
        const auto shown = nlohmann::json::parse(
            Shell(Concat("sew trace ", path, column.empty() ? "" : " --column=", column)).out);
        EXPECT_EQ(shown["samples"], samples);
        EXPECT_NEAR(shown["mean_mbps"], mean, 0.0005);
        EXPECT_GT(Simulate(Concat("--controller=fixed:3 --tensorScale=0.001 --cell=",
                                  path,
                                  column.empty() ? "" : " --cellColumn=",
                                  column))
                      .Get("completed"),
                  1000);
    }
}

TEST_F(TraceFile, KomondorGivesEachRecordsThroughput)
{
    const auto record = [](const char* throughput) {
        return Concat(" KOMONDOR SIMULATION 'a.csv' (seed 1)\n",
                      throughput,
                      "\n-70.5,-80\n-60\n30\n");
    };
    EXPECT_THAT(ReadText(record("1.5") + record("20")).rates, ElementsAre(1.5e6, 20e6));
    EXPECT_THAT(ReadText(record("1,7") + record("2,8"), {"2", "", ""}).rates,
                ElementsAre(7e6, 8e6));
    EXPECT_THAT(ErrorOf([&] { ReadText(record("1,7")); }), HasSubstr("2 stations"));
}

TEST_F(TraceFile, GzipIsReadAndStampedAsItsContent)
{
    ASSERT_EQ(Shell("printf 123456789 | gzip >a.gz; seq 9000 | gzip | head -c 9000 >cut.gz").status,
              0);
    EXPECT_EQ(ReadTraceFile("a.gz", {"", "bps", ""}).file.crc32,
              0xcbf43926); // CRC-32's check value
    EXPECT_THAT(ErrorOf([] { ReadTraceFile("cut.gz"); }), HasSubstr("cut short"));
}

TEST_F(TraceFile, AnyRatesSurviveAnyDialect)
{
    EXPECT_TRUE(rc::check([] {
        const auto tenths =
            *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 99'999)));
        const char separator = *rc::gen::element(',', ';', '\t', ' ');
        const char mark = separator == ',' ? '.' : *rc::gen::element('.', ',');
        const char* ending = *rc::gen::arbitrary<bool>() ? "\n" : "\r\n";
        std::string text = Concat("t", separator, "kbps", ending);
        std::vector<double> expected;
        for (const int value : tenths)
        {
            text += Concat(expected.size(), separator, value / 10, mark, value % 10, ending);
            expected.push_back(value / 10.0 * 1e3);
        }
        RC_PRE(separator != ' ' || mark == '.');
        RC_ASSERT(ReadText(text).rates == expected);
    }));
}

TEST_F(TraceFile, AnyTextGivesSoundRatesOrAnError)
{
    EXPECT_TRUE(rc::check([] {
        const auto text = *rc::gen::container<std::string>(
            rc::gen::elementOf(std::string("0011223..,,;\t \n\n\n\r\"-et#")));
        RateTrace trace;
        if (ErrorOf([&] { trace = ReadText(text); }) == "no error")
        {
            RC_ASSERT(!trace.rates.empty());
            RC_ASSERT(std::all_of(trace.rates.begin(), trace.rates.end(), [](double rate) {
                return rate >= 0 && std::isfinite(rate);
            }));
        }
    }));
}

TEST_F(TraceFile, SyntheticTracesHaveTheRealOnesStatistics)
{
    const std::vector<std::vector<double>> deciles{
        {1, 246, 373, 438, 566, 720, 808, 808, 1078, 1198, 1500},
        {0, 34.4, 39.5, 44.5, 57.4, 68.9, 74.4, 82.8, 91.4, 101.2, 230.7}};
    std::vector<double> correlation(2);
    double jumps = 0;
    for (int stream = 0; stream < 10; ++stream)
    {
        std::vector<std::vector<double>> rates{SyntheticWifiTrace(stream).rates,
                                               SyntheticCellTrace(stream).rates};
        for (size_t i = 1; i < rates[0].size(); ++i)
        {
            jumps += std::abs(rates[0][i] - rates[0][i - 1]) > 150e6 ? 1.0 / 30'000 : 0;
        }
        for (size_t hop = 0; hop < 2; ++hop)
        {
            correlation[hop] += LagOneCorrelation(rates[hop]) / 10;
            std::sort(rates[hop].begin(), rates[hop].end());
            for (size_t i = 0; i <= 10; ++i)
            {
                EXPECT_NEAR(rates[hop][i * (rates[hop].size() - 1) / 10] / 1e6,
                            deciles[hop][i],
                            1.5);
            }
        }
    }
    EXPECT_NEAR(correlation[0], 0.94, 0.008);
    EXPECT_NEAR(correlation[1], 0.90, 0.008);
    EXPECT_NEAR(jumps, 0.08, 0.006);
}

} // namespace ns3::sew
