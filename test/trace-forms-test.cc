// SPDX-License-Identifier: GPL-2.0-or-later

// Traces as other programs write them: each gives its right value, or a question whose answer does.

#include "learning-support.h"

#include <iomanip>
#include <rapidcheck.h>

namespace ns3::sew
{

using testing::HasSubstr;
using TraceForms = Fixture;

namespace
{
struct TraceCase
{
    std::string file; ///< a name in inputs/traces, or the text itself
    double seconds;
    double mbps;          ///< the mean over time
    std::string answer{}; ///< options without which it is refused, with a line that names each
};

void
ExpectTraces(const std::vector<TraceCase>& cases)
{
    for (const TraceCase& known : cases)
    {
        SCOPED_TRACE(known.file);
        const bool named = known.file.find('\n') == std::string::npos;
        WriteFile("trace",
                  named ? ReadFile(SEW_SOURCE_DIR "/test/inputs/traces/" + known.file)
                        : known.file);
        for (const std::string& option : Words(known.answer))
        {
            EXPECT_THAT(Shell("sew trace trace").err,
                        HasSubstr(option.substr(0, option.find('='))));
        }
        const Exit run = Shell("sew trace trace " + known.answer);
        EXPECT_EQ(run.err, "");
        const auto shown = nlohmann::json::parse(run.status == 0 ? run.out : "{}");
        EXPECT_NEAR(shown.value("duration_s", 0.0), known.seconds, 1e-4 * known.seconds);
        EXPECT_NEAR(shown.value("time_mean_mbps", 0.0), known.mbps, 1e-3 * known.mbps);
    }
}

std::string
RefusalOf(const std::string& text, const std::string& options = "")
{
    WriteFile("trace", text);
    return Shell("sew trace trace " + options).err;
}

/// A line of iperf's text.
std::string
IperfLine(const char* tag, int start, int end, const char* rate, const char* rest = "")
{
    return Concat(tag,
                  "   ",
                  start,
                  ".00-",
                  end,
                  ".00   sec  1.25 MBytes  ",
                  rate,
                  "/sec  ",
                  rest,
                  '\n');
}
} // namespace

TEST_F(TraceForms, PublishedShapesGiveTheirValues)
{
    ExpectTraces({
        {"iperf2-text.txt", 30, 20},
        {"iperf2-mixed-units.txt", 3, 7.2},
        {"unit-in-next-cell.txt", 3, 0.6},
        {"iperf2-compact-stamps.csv", 5, 20},
        {"iperf3-omit.json", 3, (12582912 + 2 * 12451840) * 8 / 3e6},
        {"iperf3-old-bidir.json", 3, 20, "--column=sum"},
        {"iperf3-old-bidir.json", 3, 500, "--column=sum_bidir_reverse"},
        {"iperf3-warning-first.json", 3, 20},
        {"iperf3-twice.json", 6, 20},
        {"ns3-seconds-suffix.dat", 0.8, 7},
        {"ns3-time-ns.dat", 0.8, 7},
        {"ns3-colon-tab.txt", 0.3, 50},
        {"epoch-ms-20ms.csv", 0.08, 20},
        {"epoch-ms-1s.csv", 4, 20},
        {"spreadsheet-days.csv", 4, 25, "--timeUnit=d"},
        {"interval-ranges.csv", 0.3, 20},
        {"date-and-time-columns.csv", 86'430, 20},
        {"ms-stamps-no-header.txt",
         2.8,
         (0.4 * 2 + 1.6 * 4 + 0.8) / 2.8,
         "--timeUnit=ms --unit=kbps"},
        {"bytes-per-quarter-second.txt", 1, 8},
        {"us-date.csv", 6, 20},
        {"zone-name.csv", 6, 20},
        {"past-midnight.csv", 3, 20},
        {"unit-mbits-per-s.csv", 3, 20},
        {"one-negative.csv", 4, 20},
    });
    EXPECT_EQ(Printed("sew trace trace")["negative"], 1);
}

TEST_F(TraceForms, DatesAreReadInTheOrderThatTheFileShows)
{
    const auto two = [](const char* first, const char* second) {
        return Concat("when;mbps\n", first, ";10\n", second, ";30\n");
    };
    ExpectTraces({
        {two("25/01/2025 10:00:00", "25/01/2025 10:00:02"), 4, 20},
        {two("05/01/2025 10:00:00", "05/01/2025 10:00:02"), 4, 20},
        {two("12/01/2025 23:59:59", "13/01/2025 00:00:01"), 4, 20},
        {two("05/01/2025 23:59:59", "06/01/2025 00:00:01"), 4, 20, "--dates=dmy"},
        {two("05/01/2025 23:59:59", "05/02/2025 00:00:01"), 4, 20, "--dates=mdy"},
        {two("12/31/24 11:59 PM", "1/1/25 12:01 AM"), 240, 20},
        {two("31.01.2025 23:59:59,5", "01.02.2025 00:00:01,5"), 4, 20},
        {two("28 Feb 2024 23:59:59", "1 March 2024 00:00:01"), 2 * 86'402, 20},
        {two("Jan 5, 2025 11:59:59 AM", "Jan 5, 2025 12:00:01 PM"), 4, 20},
        {two("Sun Jan  5 10:00:00 UTC 2025", "Sun Jan  5 10:00:02 UTC 2025"), 4, 20},
        {two("Sun, 05 Jan 2025 10:00:00 +0100", "Sun, 05 Jan 2025 09:00:02 GMT"), 4, 20},
        {two("20250101120059", "20250101120101"), 4, 20},
        {two("10:00", "10:02"), 240, 20, "--timeUnit=min"},
        {two("59:57.5", "59:59.5"), 4, 20, "--time=1 --timeUnit=s"},
        {"2025-01-05 11:59:59 AM 10\n2025-01-05 12:00:01 PM 30\n", 4, 20},
        {"Time,Mbps,Date\n10:00:00,10,2025-01-05\n10:00:00,30,2025-01-06\n", 172'800, 20},
    });
    EXPECT_THAT(RefusalOf(two("2025-11-02 01:59:59 CDT", "2025-11-02 02:00:00 CST")),
                HasSubstr("line 3"));
    EXPECT_THAT(RefusalOf(two("2025-02-28 10:00:00", "2025-02-30 10:00:00")), HasSubstr("line 3"));
    EXPECT_THAT(RefusalOf(two("5 janv. 10:00:00", "5 janv. 10:00:02")),
                HasSubstr("could hold the time"));
}

TEST_F(TraceForms, WhatNs3WritesIsRead)
{
    const std::string bearers = "% start\tend\tCellId\tIMSI\tTxBytes\tRxBytes\tstdDev\tstdDev\n"
                                "0\t0.25\t1\t1\t9\t250000\t0\t0\t\n0\t0.25\t1\t2\t9\t5\t0\t0\t\n"
                                "0.75\t1\t1\t1\t9\t500000\t0\t0\t\n";
    ExpectTraces({
        {"1.1s: \t40 Mbit/s\n1.2s: \t60 Mbit/s\n\nAverage throughput: 50 Mbit/s\n", 0.2, 50},
        {"+100ms 40Mbps\n+0.2s 60000kbps\n", 0.2, 50},
        {"Time (Seconds) = 1.0e-01\tRate (kbps) = 400\nTime (Seconds) = 2.0e-01\tRate (kbps) = "
         "600\n",
         0.2,
         0.5},
        {"#Time(s) flow thruput(Mb/s)\n1 0 10\n1 1 70\n2 0 30\n2 1 90\n", 2, 80, "--where=flow=1"},
        {"SimulationSecond,ReceiveRate,PacketsReceived\n0,400,1\n2,600,1\n",
         4,
         0.5,
         "--time=1 --column=2 --unit=kbps"},
    });
    // An epoch without a line carried nothing.
    EXPECT_THAT(RefusalOf(bearers, "--column=RxBytes"), HasSubstr("--where=IMSI=1"));
    EXPECT_EQ(Printed("sew trace trace --column=RxBytes --where=IMSI=1")["time_mean_mbps"], 6);
    const Summary steps =
        Simulate("--preset=paper --steps=3 --wifi=trace --wifiColumn=RxBytes --wifiWhere=IMSI=1");
    EXPECT_THAT(steps.inputs.at("wifi").metrics, testing::Contains(testing::Pair("max_mbps", 16)));
}

TEST_F(TraceForms, StatedUnitsAndTimesAreUsedOrAskedFor)
{
    ExpectTraces({
        {"t,uplink_bps\n0,1e6\n1,3e6\n", 2, 2},
        {"t,bytes_per_second\n0,125000\n1,375000\n", 2, 2},
        {"t,rate,unit\n0,1000,kbit/s\n1,3,Mbit/s\n", 2, 2},
        {"t,rate (KiB/s)\n0,1000\n1,1000\n", 2, 8.192},
        {"t,rate (100 kbps)\n0,10\n1,30\n", 2, 0.02, "--unit=kbps"},
        {"t,rate (mb/s)\n0,1\n1,3\n", 2, 16, "--unit=MB/s"},
        {"t,rate_bps\n0,5.2M\n1,800k\n2,0\n", 3, 2},
        {"t,rate\n0,5.2M\n1,800K\n2,1.2G\n", 3, 402, "--unit=bps"},
        {"5.2M\n900\n100\n", 3, 5.201 / 3, "--unit=bps"},
        {"t,received\n0,0 kB\n1,125 kB\n2,500 kB\n", 2, 2, "--unit=kB/total"},
        {"12 Mbps\n8000 kbps\n", 2, 10},
        {"time,mbps\n0,1\n20,3\n", 0.04, 2, "--timeUnit=ms"},
        {"Zeit,mbps\n0,1\n0.1,3\n", 0.2, 2, "--time=1"},
        {"duration_ms,mbps\n300,1\n100,5\n", 0.4, 2, "--time=1"},
        {"# one value every 100 ms\n1\n3\n", 0.2, 2, "--timeUnit=100ms"},
        {"Time (ms) Rate (kbps)\n0 1000\n5 3000\n", 0.01, 2},
        {"t,rxkB/s\n0,125\n1,375\n", 2, 2, "--unit=kB/s"},
        {"timeMilliSeconds,kilo_bits_per_second\n0,1000\n5,3000\n", 0.01, 2},
        {"Time (10 ms),Throughput (M bits/sec)\n0,1\n1,3\n", 0.02, 2},
        {"Time (slots),mbps\n0,1\n1,3\n", 0.001, 2, "--time=1 --timeUnit=0.5ms"},
        {"Time..s.,Throughput..Mbit.s.\n0,1\n0.1,3\n", 0.2, 2},
        {"t,Throughput (Mbit)\n0,1\n0.1,3\n", 0.2, 2, "--unit=Mbps"},
        {",Mbps\n0.5,1\n1.0,3\n", 1, 2, "--time=1"},
        {"0,1\n0.0,1.5\n0.5,2.5\n", 1, 2, "--time=0 --column=1 --unit=Mbps"},
        {"# t in hours\n0 1\n1 3\n", 7200, 2, "--timeUnit=h --unit=Mbps"},
        {"Sampling interval: 100 ms\nMbps\n1\n3\n", 0.2, 2, "--timeUnit=100ms"},
        {"# sampled at 10 Hz\n1\n3\n", 0.2, 2, "--timeUnit=0.1s"},
        {"# RTT 20 ms, a walk of 10 min, sampled every 1 s\nMbps,rtt_ms\n1,9\n3,8\n", 2, 2},
        {"date,mbps\n20250131,1\n20250201,3\n", 172'800, 2, "--time=1"},
        {"t,mbps\n0 days 23:59:59.5,1\n1 days 00:00:00,3\n", 1, 2},
        {"t,mbps\n0,1\nt,mbps\n2,3\n", 4, 2},
        {"bytes\n25000\n12500\n", 0.2, 1.5, "--timeUnit=0.1s"},
        {"t,rx_bytes\n0,500\n1,125500\n3,1125500\n", 3, 3, "--unit=B/total"},
        {"Interval,Mbps\n0-1,10\n1-3,40\n0-3,30\n", 3, 30},
        {"| t | Mbps |\n|---|---|\n| 0 | 1 |\n| 2 | 3 |\n", 4, 2},
        {"Duration,60\nt,mbps\n0,1\n2,3\nMean,2\n", 4, 2},
    });
    EXPECT_THAT(RefusalOf("0 2000\n400 4000\n", "--time=none"), HasSubstr("--unit"));
    EXPECT_THAT(RefusalOf("t,kbps\n0,1\n", "--unit=Mbps"), HasSubstr("states kbps, not Mbps"));
    EXPECT_THAT(RefusalOf("t,mbps\n0,500\n1,-1\n"), HasSubstr("line 3: the rate -1 is negative"));
    EXPECT_THAT(RefusalOf("t,bytes\n0,10\n1,20\n2,30\n3,4\n4,14\n"), HasSubstr("running total"));
    EXPECT_THAT(RefusalOf("t,mbps\n101658,1\n101659,1\n101700,1\n"), HasSubstr("clock's digits"));
    EXPECT_THAT(RefusalOf("t,mbps\n1.7357e+09,1\n1.7357e+09,3\n"), HasSubstr("the same time"));
    EXPECT_THAT(RefusalOf("sec,usec,mbps\n0,0,1\n0,500,1\n"), HasSubstr("spread over"));
    EXPECT_THAT(RefusalOf("0 1 10\n0 2 20\n1 1 10\n1 2 30\n", "--column=3"),
                HasSubstr("--where=2=1"));
    EXPECT_THAT(RefusalOf("0 5.2M 30\n1 0.8M 20\n"), HasSubstr("any of the columns 2, 3"));
    for (const char* name : {"mbps", "B/s"})
    {
        EXPECT_THAT(RefusalOf(Concat("t,", name, "\n0,5.2M\n")), testing::EndsWith("5.2 MiB\n"));
    }
    EXPECT_THAT(RefusalOf("0 5 Mbps\n1 5 pps\n"), HasSubstr("line 2"));
    EXPECT_THAT(RefusalOf("0.0\n1 5\n2 5\n3 5\n"), HasSubstr("line 1 has 1 cells"));
}

TEST_F(TraceForms, IperfGivesWhatWasCarriedInOneDirection)
{
    const std::string head = "Connecting to host a, port 5201\n[ ID] Interval  Transfer  Bitrate\n";
    const std::string plain = head + IperfLine("[  5]", 0, 1, "10.0 Mbits") +
                              IperfLine("[  5]", 1, 2, "30.0 Mbits") + "- - - - -\n" +
                              IperfLine("[  5]", 0, 2, "20.0 Mbits", "sender");
    std::string parallel;
    std::string both;
    std::string udp = "Client connecting to a, UDP port 5001\n";
    std::string csv;
    for (int i = 0; i < 2; ++i)
    {
        parallel += IperfLine("[  5]", i, i + 1, "10.0 Mbits") +
                    IperfLine("[  7]", i, i + 1, "30.0 Mbits") +
                    IperfLine("[SUM]", i, i + 1, "40.0 Mbits");
        both += IperfLine("[  5][TX-C]", i, i + 1, "10.0 Mbits") +
                IperfLine("[  7][RX-C]", i, i + 1, "1.00 MBytes");
        udp += IperfLine("[  1]", i, i + 1, "100 Mbits");
        csv += Concat("20250101120057,a,1,b,2,3,",
                      i,
                      ".0-",
                      i + 1,
                      ".0,9,1000000\n20250101120057,a,2,b,2,4,",
                      i,
                      ".0-",
                      i + 1,
                      ".0,9,2000000\n");
    }
    ExpectTraces({
        {plain, 2, 20},
        {plain + plain, 4, 20},
        {plain + "Server output:\n" + IperfLine("[  5]", 0, 1, "1.00 Mbits"), 2, 20},
        {IperfLine("[  5]", 0, 1, "1.00 Mbits", "(omitted)") + plain, 2, 20},
        {"[  5]   1.00-1.00   sec  1.25 MBytes  5.24 Mbits/sec\n" +
             IperfLine("[  5]", 1, 2, "10.486 Mbits"),
         2,
         10.486},
        {parallel, 2, 40},
        {"Server listening on TCP port 5001\n[  4] local a port 4000 connected with b port 5001\n" +
             IperfLine("[  4]", 0, 1, "1 Mbits") + IperfLine("[  4]", 1, 2, "1 Mbits") +
             "[  4] local a port 5001 connected with b port 4001\n" +
             IperfLine("[  4]", 0, 1, "9 Mbits") + IperfLine("[  4]", 1, 2, "9 Mbits"),
         2,
         1,
         "--column=sum"},
        {"time,srcaddress,srcport,dstaddr,dstport,transferid,istart,iend,bytes,speed\n+0000:"
         "20250105101631.000,a,1,b,2,1,0.0,1.0,9,1000000\n+0000:20250105101632.000,a,1,b,2,1,1.0,2."
         "0,9,3000000\n",
         2,
         2},
        {both, 2, 10, "--column=sum"},
        {both, 2, 8.3886, "--column=sum_bidir_reverse"},
        {csv, 2, 3, "--column=sum"},
        {csv, 2, 2, "--column=4"},
        {"Server listening on UDP port 5001\n" +
             IperfLine("[  1]", 0, 1, "7 Mbits", "0.1 ms 9/90 (10%)") +
             IperfLine("[  1]", 1, 2, "9 Mbits", "0.1 ms 0/90 (0%)"),
         2,
         8},
    });
    EXPECT_THAT(
        RefusalOf(IperfLine("[  1]", 0, 1, "5 Mbits") + IperfLine("[  1]", 4, 5, "5 Mbits")),
        HasSubstr("no interval from 1 to 4 s"));
    EXPECT_THAT(RefusalOf(IperfLine("[  1]", 0, 1, "5 Mbits") +
                          IperfLine("[  1]", 1, 1, "5 Mbits") +
                          IperfLine("[  1]", 1, 2, "5 Mbits")),
                HasSubstr("shorter than"));
    EXPECT_THAT(RefusalOf(udp), HasSubstr("UDP sender"));
    EXPECT_THAT(RefusalOf(IperfLine("[  1]", 0, 10, "5 Mbits")), HasSubstr("-i 1"));
    EXPECT_THAT(RefusalOf(plain + "[  5]   2.00-3.00   sec  1.25 MBytes  2\n"),
                HasSubstr("line 7"));
    const std::string twoWay =
        R"({"intervals": [{"sum": {"seconds": 1, "bits_per_second": 9e6, "packets": 9},
        "sum_bidir_reverse": {"seconds": 1, "bits_per_second": 2e6, "packets": 9, "lost_packets": 7}}]})";
    EXPECT_THAT(RefusalOf(twoWay, "--column=sum"), HasSubstr("UDP sender"));
    EXPECT_EQ(Printed("sew trace trace --column=sum_bidir_reverse")["mean_mbps"], 2);
}

TEST_F(TraceForms, Iperf2KeepsTheDirectionsOfOneConnectionApart)
{
    // The cells after the rate are those of iperf 2.2 with -e.
    const auto rows = [](const char* out, const char* back) {
        std::string text =
            "time,srcaddress,srcport,dstaddr,dstport,transferid,istart,iend,bytes,speed\n";
        for (const char* span : {"0.0,0.5", "0.5,1.0", "1.0,1.5", "0.0,1.5"})
        {
            const std::string stamp = "-0800:20250105101631.000000,";
            text += Concat(stamp, "a,41302,b,5001,1,", span, ",9,2000000,", out, '\n');
            text +=
                *back == 0 ? "" : Concat(stamp, "b,5001,,0,1,", span, ",9,7000000,", back, '\n');
        }
        return text;
    };
    const char* sent = "0.000,0,890,0.000,0,890,0,0,1780.000000";
    const char* arrived = "0.001,0,890,0.000,0,890,0,0,1780.000000";
    const std::string tcp = rows("10,0,0,1151,18,771,1009", "10,0,0,0,0,0,0,0,10");
    std::string text;
    std::string reversed;
    for (int i = 0; i < 2; ++i)
    {
        reversed += IperfLine("[ *1]", i, i + 1, "7 Mbits") +
                    IperfLine("[ *2]", i, i + 1, "1 Mbits") +
                    IperfLine("[SUM]", i, i + 1, "8 Mbits");
        text += IperfLine("[  1]", i, i + 1, "2 Mbits") + IperfLine("[ *1]", i, i + 1, "7 Mbits") +
                IperfLine("[FD1]", i, i + 1, "9 Mbits") + IperfLine("[SUM]", i, i + 1, "9 Mbits");
    }
    ExpectTraces({{tcp, 1.5, 2, "--column=sum"},
                  {tcp, 1.5, 7, "--column=sum_bidir_reverse"},
                  {rows(arrived, ""), 1.5, 2},
                  {rows(sent, arrived), 1.5, 7, "--column=sum_bidir_reverse"},
                  {"x,a,1,b,2,1,0.0-1.0,9,1000000,-1,-1,-1,-1,0,0\nx,a,1,b,2,1,1.0-2.0,9,3000000,-"
                   "1,-1,-1,-1,0,0\n",
                   2,
                   2},
                  {reversed, 2, 8},
                  {text, 2, 2, "--column=sum"},
                  {text, 2, 7, "--column=sum_bidir_reverse"}});
    EXPECT_THAT(RefusalOf(rows(sent, arrived), "--column=sum"), HasSubstr("UDP sender"));
    EXPECT_THAT(RefusalOf(tcp + "-0800:20250105101631.000000,a,4"), HasSubstr("no whole interval"));
    const auto spans = [](std::initializer_list<const char*> list) {
        std::string csv;
        for (const char* span : list)
        {
            csv += Concat("20250105101631,a,1,b,2,1,", span, ",9,1000000\n");
        }
        return csv;
    };
    EXPECT_THAT(RefusalOf(spans({"0.0-0.1", "0.1-0.1", "0.1-0.2"})), HasSubstr("shorter than"));
    EXPECT_THAT(RefusalOf(spans({"0.0-1.0", "1.0-2.0", "1.0-2.0"})), HasSubstr("two intervals"));
}

TEST_F(TraceForms, EveryFormOfATableGivesOneResultOrARefusal)
{
    struct TimeForm
    {
        std::string name;
        std::function<std::string(double)> write; // from seconds since 23:59:50 on 5 January 2025
    };

    const auto number = [](double factor, double origin, const char* unit) {
        return [=](double seconds) {
            return Concat(std::setprecision(15), origin + seconds * factor, unit);
        };
    };
    const auto clock = [](const char* format) {
        return [=](double seconds) {
            const auto whole = static_cast<time_t>(1736121590 + seconds);
            std::string text = Concat(std::put_time(std::gmtime(&whole), format));
            return text.replace(
                text.find('@'),
                1,
                Concat(std::fixed, std::setprecision(2), seconds - std::floor(seconds)).substr(1));
        };
    };
    const std::vector<TimeForm> times{{"t", number(1, 0, "")},
                                      {"Time (s)", number(1, 500, "")},
                                      {"time_ms", number(1e3, 0, "")},
                                      {"time", number(1e3, 0, "")},
                                      {"elapsedMicros", number(1e6, 0, "")},
                                      {"Time", number(1, 0, "s")},
                                      {"at", number(1e3, 0, "ms")},
                                      {"timestamp", number(1, 1736121590, "")},
                                      {"ts", number(1e3, 1736121590e3, "")},
                                      {"Timestamp", number(1 / 86400.0, 45662.9, "")},
                                      {"when", clock("%H:%M:%S@")},
                                      {"Date", clock("%Y-%m-%dT%H:%M:%S@Z")},
                                      {"time", clock("%Y-%m-%d %H:%M:%S@")},
                                      {"time", clock("%m/%d/%Y %I:%M:%S@ %p")},
                                      {"time", clock("%d/%m/%Y %H:%M:%S@")},
                                      {"time", clock("%d %b %Y %H:%M:%S@ CET")}};
    // A name, what a cell adds, and Mbit/s in the unit. Without a name or a unit, custom has
    // Mbit/s.
    const std::vector<std::tuple<std::string, std::string, double>> units{
        {"rate_mbps", "", 1},
        {"Throughput (kbit/s)", "", 1e-3},
        {"bits_per_second", "", 1e-6},
        {"Download [MB/s]", "", 8},
        {"rate", " Mbits/sec", 1},
        {"speed", "Kbps", 1e-3},
        {"throughput", "", 1e-3}};
    int read = 0;
    const auto check = [&] {
        const auto pick = [](auto... choices) { return *rc::gen::element(choices...); };
        const TimeForm time =
            times[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, times.size()))];
        const auto [name, suffix, factor] =
            units[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, units.size()))];
        const std::string separator = pick(",", ";", "\t", " ", ", ");
        const std::string ending = pick("\n", "\r\n");
        const bool quoted = pick(false, false, true);
        const bool commas = separator[0] != ',' && separator != " " && pick(false, true);
        const bool named = (suffix.empty() && factor != 1) || pick(true, true, false);
        const bool swapped = pick(false, false, true);
        const bool index = pick(false, false, true);
        const bool note = pick(false, true);
        const auto line = [&](const std::string& first,
                              const std::string& stamp,
                              const std::string& rate,
                              const char* last) {
            std::vector<std::string> cells{swapped ? rate : stamp, swapped ? stamp : rate};
            cells.insert(cells.begin(), index ? 1 : 0, first);
            cells.insert(cells.end(), note ? 1 : 0, last);
            std::string text;
            for (std::string cell : cells)
            {
                std::replace(cell.begin(), cell.end(), '.', commas ? ',' : '.');
                text += (text.empty() ? "" : separator) + (quoted ? '"' + cell + '"' : cell);
            }
            return text + ending;
        };
        std::string text = pick("", "\xef\xbb\xbf") +
                           (named ? pick("", "Walk 3 to the station\n", "# by bus\n\n") +
                                        line("n", time.name, name, "state")
                                  : "");
        const double gap = pick(0.25, 1.0, 2.5);
        std::vector<double> rates(pick(3, 12, 150));
        for (size_t row = 0; row < rates.size(); ++row)
        {
            rates[row] = row == 1 ? 0.5 : *rc::gen::resize(100, rc::gen::inRange(2, 2000)) / 2.0;
            text += line(Concat(row),
                         time.write(gap * static_cast<double>(row)),
                         Concat(std::setprecision(12), rates[row] / factor, suffix),
                         row % 3 == 0 ? "LTE" : "NR");
        }
        RC_LOG() << text;
        WriteFile("trace", text + pick("", "\n\n"));
        RateTrace trace;
        if (ErrorOf([&] { trace = ReadTraceFile("trace"); }) == "no error")
        {
            ++read;
            trace.seconds.resize(trace.rates.size(), 1);
            RC_ASSERT(trace.rates.size() == rates.size());
            for (size_t row = 0; row < rates.size(); ++row)
            {
                RC_ASSERT(std::abs(trace.rates[row] / 1e6 - rates[row]) < 1e-6);
                RC_ASSERT(std::abs(trace.seconds[row] - gap) < 1e-3);
            }
        }
    };
    EXPECT_TRUE(CheckOften(1500, check));
    EXPECT_GT(read, 750);
}

TEST_F(TraceForms, AnEmptyLineAmongAmountsIsNotDropped)
{
    const std::string total = "--unit=B/total --timeUnit=1s";
    std::string longer = "RxBytes\n";
    for (int i = 0; i < 200; ++i)
    {
        longer += Concat(1000 * i, '\n');
    }
    for (const auto& [text, line] : std::vector<std::pair<std::string, int>>{
             {"RxBytes\n0\n1000000\n\n\n4000000\n", 6},
             {"RxBytes\n0\n\n2000000\n\n4000000\n\n", 4},
             {"0\n\n2000000\n", 3},
             {"RxBytes\n\n0\n\n1000000\n\n\n\n3000000\n\n", 9},
             {"note,RxBytes\na,0\nb,1000000\n,\nd,3000000\n", 5},
             {longer + "\n201000\n", 203}})
    {
        for (const std::string& options : {total, std::string("--unit=B/row --timeUnit=1s")})
        {
            EXPECT_THAT(RefusalOf(text, options),
                        HasSubstr(Concat("line ", line, ": is the empty line above it a missing")))
                << text;
        }
    }
    // Each of these has 2 MB in 2 s.
    for (const char* text : {"RxBytes\n0\n1000000\n2000000\n\n\n",
                             "RxBytes\n\n0\n1000000\n2000000\n",
                             "RxBytes\n\n0\n\n1000000\n\n2000000\n",
                             "RxBytes\r\r\n0\r\r\n1000000\r\r\n2000000\r\r\n",
                             "0\n\n1000000\n\n2000000\n\n",
                             "RxBytes\n0\n\"\"\n2000000\n",
                             "RxBytes\n0\n# a comment\n1000000\n2000000\n",
                             "t,RxBytes\n0,0\n1,1000000\n\n,\n2,2000000\n"})
    {
        WriteFile("trace", text);
        const auto shown = Printed("sew trace trace " + total);
        EXPECT_EQ(shown["duration_s"], 2) << text;
        EXPECT_EQ(shown["time_mean_mbps"], 8) << text;
    }
    ExpectTraces({{"Mbps\n5\n\n7\n9\n", 3, 7}});
}

TEST_F(TraceForms, ARowOfAmountsIsASampleOrMissing)
{
    WriteFile("trace", "RxBytes\n0\n1e6\nNA\nNA\n4e6\n5e6\n");
    const auto total = Printed("sew trace trace --unit=B/total --timeUnit=1s");
    EXPECT_EQ(total["unit"], "B/total");
    EXPECT_EQ(total["samples"], 3); // of five seconds
    EXPECT_EQ(total["missing"], 2);
    EXPECT_EQ(total["mean_mbps"], 8);
    const auto each = Printed("sew trace trace --unit=B/row --timeUnit=1s");
    EXPECT_EQ(each["unit"], "B/row");
    EXPECT_EQ(each["samples"], 4);
    EXPECT_EQ(each["missing"], 2);
    EXPECT_EQ(each["mean_mbps"], 20); // 80 Mbit in four samples
    EXPECT_NEAR(each["time_mean_mbps"], 80.0 / 6, 1e-4);
}

} // namespace ns3::sew
