// SPDX-License-Identifier: GPL-2.0-or-later

// What the learners make of a file's rows and columns.

#include "learning-support.h"

#include <algorithm>
#include <rapidcheck.h>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;

class DataFiles : public Fixture
{
  protected:
    void SetUp() override
    {
        Fixture::SetUp();
        std::filesystem::copy(SEW_SOURCE_DIR "/test/inputs/data", ".");
    }

    static Matrix RowsOf(const DataSet& data)
    {
        Matrix rows(data.GetRows(), std::vector<double>(data.GetBufferSize(1)));
        Work work;
        for (size_t row = 0; row < rows.size(); ++row)
        {
            data.Read(row, 1, rows[row].data(), work);
        }
        return rows;
    }

    /// A header and so many rows.
    static void WriteRows(const char* path,
                          std::string text,
                          int rows,
                          const std::function<std::string(int)>& row)
    {
        for (int i = 0; i < rows; ++i)
        {
            text += row(i) + '\n';
        }
        WriteFile(path, text);
    }

    static std::string Refusal(const std::string& arguments)
    {
        return Shell("sew train --out=model " + arguments).err;
    }
};

TEST_F(DataFiles, PublishedShapesGiveTheirValues)
{
    for (const std::string file : {"text-with-nan.csv", "text-with-one-number.csv"})
    {
        EXPECT_EQ(Trained("forest " + file, file)["rows"], 40);
    }
    EXPECT_THAT(Refusal("forest numeric-names.csv"), HasSubstr("--header=true"));
    const auto named = Trained("forest numeric-names.csv --header", "numeric-names.csv");
    EXPECT_EQ(named["rows"], 20);
    EXPECT_EQ(named["classes"], 2);
    EXPECT_EQ(Trained("forest numeric-names.csv --header=false", "numeric-names.csv")["rows"], 21);
    WriteFile("two.csv", "blue,big\nred,small\n");
    EXPECT_EQ(Shell("sew train forest text-with-nan.csv --out=text >/dev/null; sew predict text "
                    "two.csv | wc -l")
                  .out,
              "2\n");
    const auto indexed =
        Trained("kmeans --k=2 --label=label unnamed-index.csv", "unnamed-index.csv");
    EXPECT_EQ(indexed["features"], 2);
    EXPECT_EQ(indexed["ari"], 1);
    const auto with = Trained("forest name-column-train.csv", "name-column-test.csv");
    EXPECT_EQ(with["ignored_columns"], "name");
    EXPECT_GT(with["accuracy"], 0.85);
    EXPECT_EQ(with["accuracy"],
              Trained("forest name-column-train-without.csv",
                      "name-column-test-without.csv")["accuracy"]);
    EXPECT_GT(Trained("forest date-column-train.csv", "date-column-test.csv")["accuracy"], 0.95);
    EXPECT_EQ(Trained("kmeans --k=2 py2.npy", "py2.npy")["features"], 5);
    EXPECT_EQ(Trained("kmeans --k=2 integers.npy", "integers.npy")["rows"], 4);
    EXPECT_EQ(Trained("forest title-above-header.csv", "title-above-header.csv")["accuracy"], 1);
    EXPECT_THAT(Refusal("forest dense.libsvm --label=1"), HasSubstr("LIBSVM"));
    EXPECT_THAT(Refusal("forest small.libsvm"), HasSubstr("LIBSVM"));
    EXPECT_THAT(Refusal("forest small.arff"), HasSubstr("ARFF"));
    EXPECT_THAT(Refusal("forest small.npz"), HasSubstr(".npz"));
}

TEST_F(DataFiles, ArraysOfEveryNumericTypeAreRead)
{
    using namespace std::string_literals;
    for (const auto& [type, bytes, first, second] :
         std::vector<std::tuple<const char*, std::string, double, double>>{
             {"|b1", "\1\0"s, 1, 0},
             {"|u1", "\xff\2"s, 255, 2},
             {"|i1", "\xff\2"s, -1, 2},
             {"<i2", "\0\xff\2\1"s, -256, 258},
             {">u2", "\0\xff\2\1"s, 255, 513},
             {"<f2", "\0\x3e\0\xc5"s, 1.5, -5},
             {">f4", "\x3f\xc0\0\0\xc0\xa0\0\0"s, 1.5, -5},
             {"<i8", "\0\0\0\0\1\0\0\0\xfe\xff\xff\xff\xff\xff\xff\xff"s, 4294967296, -2}})
    {
        std::string header = MakeNpyHeader(1, 2);
        WriteFile("data.npy", header.replace(header.find("<f8"), 3, type) + bytes);
        EXPECT_THAT(RowsOf(DataSet::Open("data.npy", {})), ElementsAre(ElementsAre(first, second)))
            << type;
    }
    WriteNpy("data.npy", {{7, 1, NAN, 5}, {8, 0, 3, 6}});
    DataRequest request{true, "2"};
    request.ignore = "1";
    EXPECT_THAT(RowsOf(DataSet::Open("data.npy", request)),
                ElementsAre(ElementsAre(-HUGE_VAL, 5, 1), ElementsAre(3, 6, 0)));
}

TEST_F(DataFiles, DatesAreSecondsAndCodesFollowTheSortedTexts)
{
    WriteFile("data.csv",
              "day,at,size,label\n02/01/1970,00:01,10 m,b\n13/01/1970,1:00:30,9 m,a\n,12:00,?,b\n");
    const DataSet data = DataSet::Open("data.csv", {true});
    EXPECT_THAT(RowsOf(data),
                ElementsAre(ElementsAre(86'400, 60, 1, 1),
                            ElementsAre(12 * 86'400, 3630, 0, 0),
                            ElementsAre(-HUGE_VAL, 43'200, -HUGE_VAL, 1)));
    // New data that does not show its order has that of the training data.
    WriteFile("new.csv", "day,at,size\n03/02/1970,00:00,9 m\n");
    DataRequest request{true};
    request.schema = &data.GetSchema();
    EXPECT_THAT(RowsOf(DataSet::Open("new.csv", request)),
                ElementsAre(ElementsAre(33 * 86'400, 0, 0)));
    EXPECT_THAT(Refusal("forest new.csv"), HasSubstr("--dates=mdy or dmy"));
    WriteFile("new.csv", "day,at,size\n10:00,00:00,9 m\n");
    EXPECT_THAT(ErrorOf([&] { DataSet::Open("new.csv", request); }), HasSubstr("column day"));
}

TEST_F(DataFiles, NewDataMaySpellCategoriesAsOtherProgramsDo)
{
    WriteFile("data.csv", "on,kind,month,label\nTrue,1,Jan 1970,a\nFalse,2,Feb 1970,b\n");
    DataRequest request{true};
    request.categorical = "kind";
    const DataSet data = DataSet::Open("data.csv", request);
    WriteFile("new.csv", "on,kind,month\nTRUE,2.0,01/Feb/1970:00:00:05 +0000\n0,3,1970-01-01\n");
    request.schema = &data.GetSchema();
    EXPECT_THAT(RowsOf(DataSet::Open("new.csv", request)),
                ElementsAre(ElementsAre(1, 1, 31 * 86'400 + 5), ElementsAre(0, -HUGE_VAL, 0)));
}

TEST_F(DataFiles, NamesAndRowNumbersAreLeftOutOrAskedAbout)
{
    const auto write = [](const std::string& name, const std::function<std::string(int)>& cell) {
        WriteRows("data.csv", name.empty() ? "" : name + ",x,label\n", 300, [&cell](int i) {
            return Concat(cell(i), ',', i / 150 * 9 + i % 7, ".5,", i < 150 ? "a" : "b");
        });
    };
    const auto count = [](int i) { return Concat(i + 1); };
    const auto scattered = [](int i) { return Concat(i * 7 % 311); };
    const auto names = [](int i) { return Concat("img", i, ".png"); };
    for (const auto& [name, cell] :
         std::vector<std::pair<std::string, std::function<std::string(int)>>>{
             {"ID", scattered},
             {"Unnamed: 0", scattered},
             {"sample_id", count},
             {"file", names},
             {"", names}})
    {
        write(name, cell);
        for (const char* family : {"forest", "kmeans --k=2 --label=3"})
        {
            EXPECT_EQ(Trained(Concat(family, " data.csv"), "data.csv")["features"], 1) << name;
        }
    }
    // That model has no names to go by, and takes a file with or without the column.
    EXPECT_EQ(Shell("cut -d, -f2 data.csv >bare.csv; sew predict model bare.csv | uniq -c").out,
              Shell("sew predict model data.csv | uniq -c").out);
    EXPECT_THAT(Shell("cut -d, -f1,2 data.csv >two.csv; sew predict model two.csv").err,
                HasSubstr("--ignore"));
    for (const char* name : {"", "Patient", "user_id"})
    {
        write(name, name[0] == 'u' ? +scattered : +count);
        EXPECT_THAT(Refusal("forest data.csv"), HasSubstr("could number the rows")) << name;
        EXPECT_EQ(Trained("forest data.csv --ignore=1", "data.csv")["features"], 1);
        EXPECT_EQ(Trained("forest data.csv --keep=1", "data.csv --keep=1")["features"], 2);
    }
    write("", count);
    EXPECT_THAT(Shell("cut -d, -f2,3 data.csv >xy.csv; sew train forest xy.csv --out=model; cut "
                      "-d, -f1,2 data.csv >ix.csv; sew predict model ix.csv")
                    .err,
                HasSubstr("could number the rows"));
    write("doors", [](int i) { return i % 4 == 3 ? "more" : Concat(i % 4); });
    EXPECT_THAT(Refusal("forest data.csv"), HasSubstr("--categorical=doors"));
    write("time", count);
    EXPECT_EQ(Trained("forest data.csv", "data.csv")["features"], 2);
    write("weight", [](int i) { return Concat(i, ".5 kg"); });
    EXPECT_THAT(Refusal("forest data.csv"), HasSubstr("units in its cells"));
    write("weight", [](int i) { return i < 100 ? "none" : Concat(i); });
    EXPECT_THAT(Refusal("forest data.csv"), HasSubstr("'none' cannot be read"));
    write("when", [](int i) { return Concat("le ", i, " à 10:00"); });
    EXPECT_THAT(Refusal("forest data.csv"), HasSubstr("column when"));
    write("site", [](int i) { return i % 2 == 0 ? "here" : "there"; });
    EXPECT_THAT(Refusal("gmm --k=2 data.csv"), HasSubstr("--ignore=site,label"));
    // One option answers all doubts, beside what it held before.
    write("a,Patient,weight", [](int i) { return Concat(i % 3, ',', i + 1, ',', i, ".5 kg"); });
    EXPECT_THAT(Refusal("forest data.csv --ignore=a"), HasSubstr("--ignore=a,Patient,weight or"));
    EXPECT_EQ(Trained("forest data.csv --ignore=a,Patient,weight", "data.csv")["features"], 1);
}

TEST_F(DataFiles, TheDefaultScoreIsOnLaterRows)
{
    // The label is a coin for each stretch of 50 rows. Only a row's neighbours in time can tell it.
    WriteRows("series.csv", "x,label\n", 10'000, [](int i) {
        return Concat(RandomUniform(1, i / 50) + 1e-9 * i, ',', RandomBits(2, i / 50) % 2);
    });
    EXPECT_NEAR(Simulate("--fps=0 --train=forest --trainData=series.csv").Get("train_accuracy"),
                0.5,
                0.2);
    // A file sorted by label still has every class on both sides.
    WriteNpy("sorted.npy", Blobs({100, 100, 50}));
    const auto [rest, held, byClass] = DataSet::Open("sorted.npy", {true}).HoldOut();
    EXPECT_TRUE(byClass);
    EXPECT_EQ(rest.GetRows(), 200);
    EXPECT_EQ(RowsOf(held)[0], Blobs({100, 100, 50})[80]);
    EXPECT_EQ(RowsOf(held)[49], Blobs({100, 100, 50})[249]);
    if (const std::string wearable = DataFile("learning/wearable.csv"); !wearable.empty())
    {
        EXPECT_NEAR(
            Simulate("--fps=0 --train=forest --trainData=" + wearable).Get("train_accuracy"),
            0.918,
            0.025);
    }
}

TEST_F(DataFiles, NoSizeableClassIsLeftOutOfTheScore)
{
    // The first row that is held out, of 1,000. For the file's last fifth, that is 800.
    const auto firstHeld = [](const std::function<bool(int)>& label) {
        Matrix rows;
        for (int i = 0; i < 1000; ++i)
        {
            rows.push_back({1.0 * i, label(i) ? 1.0 : 0.0});
        }
        WriteNpy("data.npy", rows);
        const Matrix held = RowsOf(DataSet::Open("data.npy", {true}).HoldOut().held);
        EXPECT_EQ(held.size(), 200);
        return held[0][0];
    };
    EXPECT_EQ(firstHeld([](int i) { return i < 500; }), 400);
    EXPECT_EQ(firstHeld([](int i) { return i < 10; }), 8); // small, but sorted
    EXPECT_EQ(firstHeld([](int i) { return i >= 100 && i < 150; }), 140);
    EXPECT_EQ(firstHeld([](int i) { return i >= 100 && i < 149; }), 800); // under 5%
    EXPECT_EQ(firstHeld([](int i) { return i / 100 % 2 == 0; }), 800);
}

TEST_F(DataFiles, TheUsersTestRowsScoreTheModel)
{
    WriteRows("train.csv", "id,x,label\n", 100, [](int i) {
        return Concat(i, ',', i % 2 * 10, ',', i % 2 == 0 ? "low" : "high");
    });
    WriteFile("test.csv", "label;x\nlow;0\nlow;0\nhigh;0\nhigh;10\n");
    const Summary forest =
        Simulate("--fps=0 --train=forest --trainData=train.csv --trainTest=test.csv");
    EXPECT_EQ(forest.Get("train_accuracy"), 0.75);
    EXPECT_NEAR(forest.Get("train_macro_f1"), (4.0 / 5 + 2.0 / 3) / 2, 1e-9);
    WriteFile("far.csv", "x\n1\n13\n");
    EXPECT_NEAR(Simulate("--fps=0 --train=kmeans --trainK=2 --trainData=train.csv "
                         "--trainLabel=label --trainTest=far.csv")
                    .Get("train_error"),
                5,
                1e-9);
    WriteFile("other.csv", "x,label\n0,LOW.\n");
    for (const auto& [file, message] :
         {std::pair("far.csv", "has no labels"), std::pair("other.csv", "no label in")})
    {
        EXPECT_THAT(
            ErrorOf([&file = file] {
                Trial(Concat("--train=forest --trainData=train.csv --trainTest=", file)).Build();
            }),
            HasSubstr(message));
    }
}

TEST_F(DataFiles, EveryQuestionAboutTestRowsHasAnAnswer)
{
    // Low is 0 and high is 10. Every fourth test row has the wrong label.
    const auto write = [](const char* path, const std::string& header, std::string_view columns) {
        const bool test = path[1] == 'e';
        WriteRows(path, header, 40, [=](int i) {
            const std::map<char, std::string> cells{
                {'i', Concat(i + 1)},
                {'x', Concat(i % 2 * 10)},
                {'k', "7"},
                {'y', i % 2 == 0 || (test && i % 4 == 3) ? "low" : "high"}};
            std::vector<std::string> row;
            for (const char column : columns)
            {
                row.push_back(cells.at(column));
            }
            return ListOf(row);
        });
    };

    struct Case
    {
        std::string header, columns, options; // of the training data
        std::string testHeader, testColumns, answer;
    };

    for (const Case& known : std::vector<Case>{
             {"id,x,label\n", "ixy", "", "", "ixy", ""},
             {"id,x,label\n", "ixy", "", "", "xy", "--trainTestLabel=2"},
             {"id,x,label\n", "ixy", "", "x,class\n", "xy", "--trainTestLabel=class"},
             {"x,label\n", "xy", "", "", "ixy", "--trainTestIgnore=1"},
             {"time,x,label\n", "ixy", "", "", "ixy", "--trainTestKeep=1"},
             {"", "ixy", "--trainKeep=1", "", "ixy", ""},
             {"", "kixy", "--trainIgnore=1 --trainKeep=2", "", "kixy", "--trainTestKeep=2"},
             {"", "yxk", "--trainLabel=1 --trainIgnore=3", "", "yx", "--trainTestLabel=1"},
             {"400,410,label\n", "xky", "--trainHeader=true", "", "xky", ""},
             {"", "xky", "", "400,410,y\n", "xky", "--trainTestHeader=true"}})
    {
        SCOPED_TRACE(known.header + known.columns + ' ' + known.testColumns);
        write("train.csv", known.header, known.columns);
        write("test.csv", known.testHeader, known.testColumns);
        const std::string run =
            "--fps=0 --train=forest --trainData=train.csv --trainTest=test.csv " + known.options;
        if (!known.answer.empty())
        {
            EXPECT_THAT(Shell("sew run " + run).err,
                        HasSubstr(known.answer.substr(0, known.answer.find('='))));
        }
        EXPECT_EQ(Simulate(run + ' ' + known.answer).Get("train_accuracy"), 0.75);
    }
    // The ignored column keeps its place among the others, wherever the label has gone.
    write("train.csv", "id,x,label\n", "ixy");
    write("test.csv", "", "yix");
    EXPECT_EQ(Trained("forest train.csv", "test.csv --label=1")["accuracy"], 0.75);
}

TEST_F(DataFiles, TextsBeyondTheMemorySayHowMuchTheyNeed)
{
    for (const int kinds : {2000, 20'000})
    {
        WriteRows("data.csv", "kind,label\n", 3 * kinds, [kinds](int i) {
            return Concat("k", 100'000 + i % kinds, ',', i % 2);
        });
        DataRequest request{true};
        request.memory = 100'000;
        const std::string refusal = ErrorOf([&] { DataSet::Open("data.csv", request); });
        ASSERT_THAT(refusal, HasSubstr("column kind, need about "));
        request.memory = 1024 * std::stoul(refusal.substr(refusal.find("about ") + 6));
        EXPECT_EQ(DataSet::Open("data.csv", request).GetRows(), 3 * kinds);
        request.memory = request.memory * 8 / 10;
        EXPECT_THAT(ErrorOf([&] { DataSet::Open("data.csv", request); }), HasSubstr("need about"));
    }
}

TEST_F(DataFiles, EveryFormOfATableGivesOneResultOrARefusal)
{
    int read = 0;
    const auto check = [&] {
        const auto pick = [](auto... choices) { return *rc::gen::element(choices...); };
        const std::string separator = pick(",", ";", "\t", ", ", "|");
        const std::string ending = pick("\n", "\r\n");
        const bool quoted = pick(false, false, true);
        const bool commas = separator[0] != ',' && pick(false, true);
        const bool trailing = pick(false, false, false, true);
        const std::string index = pick("none", "none", "", "Unnamed: 0", "id", "name");
        const std::string missing = pick("", "?", "NA", "nan");
        const int dates = pick(0, 1, 2, 3);
        const auto line = [&](std::vector<std::string> cells) {
            std::string text;
            for (size_t i = index == "none" ? 1 : 0; i < cells.size(); ++i)
            {
                std::replace(cells[i].begin(), cells[i].end(), '.', commas ? ',' : '.');
                text += (quoted ? '"' + cells[i] + '"' : cells[i]) +
                        (i + 1 < cells.size() || trailing ? separator : "");
            }
            return text + ending;
        };
        const std::string title =
            pick("", "Study 2 of walking\n", "# notes\n\n", "Study,,,\n,,,\n");
        std::string text = pick(title + line({index, "x", "day", "colour", "label"}),
                                title + line({index, "400", "410", "420", "label"}),
                                std::string());
        const std::array<const char*, 3> colours{"blue", "dark green", "red"};
        Matrix rows(pick(30, 130));
        for (size_t row = 0; row < rows.size(); ++row)
        {
            const int draw = *rc::gen::resize(100, rc::gen::inRange(0, 1 << 20));
            const int day = 1 + draw % 28;
            const size_t colour = row / 3 == 3 ? row % 3 : draw % 3;
            const size_t label = row / 2 == 3 ? row % 2 : draw / 3 % 2;
            const int quarters = draw % 997;
            const bool gap = draw % 11 == 0;
            rows[row] = {gap ? -HUGE_VAL : quarters / 4.0,
                         86'400.0 * (30 + day),
                         static_cast<double>(colour),
                         static_cast<double>(label)};
            const std::array days{Concat("1970-02-", day < 10 ? "0" : "", day),
                                  Concat("2/", day, "/1970"),
                                  Concat(day, "/02/1970"),
                                  Concat(day, " Feb 1970")};
            text += line({Concat(index == "name" ? "item" : "", row),
                          gap ? missing : Concat(quarters / 4.0),
                          days[dates],
                          colours[colour],
                          label == 0 ? "no" : "yes"});
        }
        RC_LOG() << text;
        WriteFile("data.csv", text + pick("", "\n", ",,,\n"));
        std::optional<DataSet> data;
        if (ErrorOf([&] { data = DataSet::Open("data.csv", {true}); }) == "no error")
        {
            ++read;
            RC_ASSERT(RowsOf(*data) == rows);
            DataRequest again{true};
            again.schema = &data->GetSchema();
            const DataSet predicted = DataSet::Open("data.csv", again);
            Matrix same = RowsOf(predicted);
            for (auto& row : same)
            {
                row.back() = predicted.GetSchema().GetLabel(row.back()) == "yes" ? 1 : 0;
            }
            RC_ASSERT(same == rows);
        }
    };
    EXPECT_TRUE(CheckOften(600, check));
    EXPECT_GT(read, 250);
}

} // namespace ns3::sew
