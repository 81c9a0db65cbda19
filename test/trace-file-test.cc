// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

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
        {"nan\n100\n", "line 1"},
        {"100\ninf\n", "line 2"},
        {"rate_mbps\n100\n\"\"\n70\n", "the value is missing"},
        {"100\n#DIV/0!\n200\n", "line 2"},
        {"t,rate_mbps\n0,1\n1\n2,3\n", "line 3 has 1 cells"},
        {"t,rate_mbps\n0,1\n1,\n2,3\n", "the value is missing"},
        {"t,rate_mbps\n0,1\n2,1\n1,3\n", "line 4: time runs backwards"},
        {"time,rate_mbps\n0,1\n1000,1\n", "no stated unit"},
        {"up_mbps,down_mbps\n1,2\n", "up_mbps, down_mbps; choose one with --wifiColumn"},
        {"throughput\n100\n", "give --wifiUnit"},
        {"96000000\n", "too large to be taken for Mbit/s"},
        {"91,5\n23,7\n96,1\n", "--wifiColumn"},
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
