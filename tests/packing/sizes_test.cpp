#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/scene/size_table.hpp"
#include "tests/support/contacts.hpp"

#include <glm/glm.hpp>

using namespace orbfill;
using namespace orbfill::test;

namespace {

Rules mix(const std::vector<std::string>& overrides) {
    return parseScene(
               R"({"size": [44, 44, 44], "sizes": [{"radius": 1.1, "share": 6}, {"min": 1.5, "max": 2.5, "share": 3},
                                                         {"radius": 3.3, "share": 1}]})",
               {}, overrides)
        .rules;
}

/// By the floats that an export has.
double shareWithin(const Packing& packing, float least, float most, double power = 0) {
    double within = 0;
    double all = 0;
    for (const Sphere& sphere : packing.spheres) {
        const float radius = toWorld(sphere, packing.grid).radius;
        within += radius >= least && radius <= most ? std::pow(radius, power) : 0;
        all += std::pow(radius, power);
    }
    return within / all;
}

} // namespace

TEST_CASE("a mix has exactly its radii, in their shares", "[sizes]") {
    const auto [changes, leastFill] = GENERATE(table<std::vector<std::string>, double>(
        {{{"settle=none"}, 0.38},
         {{"settle=tight"}, 0.61},
         {{"settle=gravity"}, 0.38},
         {{"settle=gravity", "fill=0.3"}, 0.295},
         {{"settle=tight", "count=5000", "gap=0.3"}, 0.45},
         {{"settle=tight", "place=flat", "size=[130,130,1]"}, 0.8},
         {{"settle=tight", "place=surface", "size=[80,80,80]", R"(container={"type": "sphere", "radius": 35})"}, 0.78},
         {{"count=200"}, 0}}));
    CAPTURE(changes);
    Rules rules = mix(changes);
    const auto [packing, status] = packToEnd(rules);
    CHECK(shareWithin(packing, 1.1F, 1.1F) == Approx(0.6).margin(0.01));
    CHECK(shareWithin(packing, 1.5F, 2.5F) == Approx(0.3).margin(0.01));
    CHECK(shareWithin(packing, 1.5F, 2.0F) == Approx(0.15).margin(0.025));
    CHECK(shareWithin(packing, 3.3F, 3.3F) == Approx(0.1).margin(0.01));
    CHECK(shareWithin(packing, 1.1F, 1.1F) + shareWithin(packing, 1.5F, 2.5F) + shareWithin(packing, 3.3F, 3.3F) ==
          Approx(1));
    CHECK(status.spheres == packing.spheres.size());
    CHECK(status.fill >= leastFill);
    CHECK(fellShort(status, rules) == (rules.count == 5000U));
    CHECK(packToEnd(rules, 1009).packing == packing);
    const std::vector<glm::dvec2> plotted = wantedAndGot(rules, 0, packing);
    CHECK(plotted[1].x == Approx(0.3));
    CHECK(plotted[1].y == Approx(shareWithin(packing, 1.5F, 2.5F)));
    rules.size.z = rules.place == Place::Flat ? 1e6F : rules.size.z;
    CHECK(worstIntrusion(packing, rules) < 0.001);
}

// O'Hern, Silbert, Liu and Nagel (2003) jam this mix at about 0.645.
TEST_CASE("equal numbers of radii 1 and 1.4 jam as they do elsewhere", "[sizes]") {
    const Rules rules =
        mix({"settle=tight", "wrap=[true,true,true]", "size=[30,30,30]", R"(sizes=[{"radius": 1}, {"radius": 1.4}])"});
    const Packed packed = packToEnd(rules);
    CHECK(packed.status.fill == Approx(0.645).margin(0.012));
    CHECK(meanCount(pushesOn(ballsOf(packed.packing), rules)) > 5);
}

TEST_CASE("shares may be of the volume", "[sizes]") {
    const Packing packing = packToEnd(mix({"shares_of=volume", GENERATE("settle=none", "settle=tight")})).packing;
    CHECK(shareWithin(packing, 1.1F, 1.1F, 3) == Approx(0.6).margin(0.01));
    CHECK(shareWithin(packing, 3.3F, 3.3F, 3) == Approx(0.1).margin(0.01));
}

TEST_CASE("a bad mix is named", "[sizes]") {
    const auto [sizes, cause] = GENERATE(table<std::string, std::string>(
        {{R"([{"radius": 2, "share": 0}])", "sizes: the shares sum to nothing"},
         {R"([{"radius": 2, "share": -1}])", "sizes[0].share"},
         {R"([{"radius": 2}, {"min": 2}])", "sizes[1]: give either a radius"},
         {R"([{"radius": 2, "min": 1, "max": 3}])", "sizes[0]: give either a radius"},
         {R"([{"min": 3, "max": 2}])", "sizes[0].min: 3 is above"},
         {R"([{"radius": 2}, {"radius": 30, "share": 0.01}])", "sizes[1].radius: a radius of 30 fits nowhere"},
         {R"([{"radius": 2}, {"radius": 30}])", "sizes[1].radius: a radius of 30 fits nowhere"},
         {R"([{"radius": 1e-5}])", "raise sizes"}}));
    CHECK_THROWS_WITH(packToEnd(mix({"sizes=" + sizes})), ContainsSubstring(cause));
}

TEST_CASE("a mix that its largest size keeps sparse says so", "[sizes]") {
    const Rules rules = mix({R"(sizes=[{"radius": 1.5, "share": 9}, {"radius": 7, "share": 1}])",
                             R"(container={"type": "union", "children": [{"type": "sphere", "radius": 8},
                                           {"type": "box", "size": [40, 40, 8]}]})"});
    const PackStatus status = packToEnd(rules).status;
    CHECK(fellShort(status, rules));
    CHECK_THAT(explainStop(status, rules).text(), ContainsSubstring("few of radius 7 fit"));
}

TEST_CASE("a tight mix of circles has no hole where a large one was", "[sizes]") {
    const Rules rules =
        mix({"size=[150,100,1]", "place=flat", "settle=tight", fmt::format("seed={}", GENERATE(1, 3)),
             R"(sizes=[{"radius": 1, "share": 6}, {"radius": 2, "share": 3}, {"radius": 8, "share": 1}])"});
    const std::vector<Ball> balls = ballsOf(packToEnd(rules).packing);
    double widest = 0;
    for (int y = -44; y <= 44; ++y)
        for (int x = -69; x <= 69; ++x) {
            double room = 1e9;
            for (const auto& [centre, radius] : balls)
                room = std::min(room, glm::distance(centre, glm::dvec3(x, y, 0)) - radius);
            widest = std::max(widest, room);
        }
    CHECK(widest < 5);
}

TEST_CASE("a pasted table of sizes reads the same however it was saved", "[sizes]") {
    const std::vector<Size> plain{{1.5F, {}, {}, 70}, {3.0F, {}, {}, 30}};
    for (const char* text : {"1.5 70\n3 30", "\xef\xbb\xbfMy mix\r\nRadius;Share\r\n1,5;70\r\n\r\n3;30\r\n",
                             "1,5\t70%\n3\t30 %\n", "\"1.5\",\"70\"\n,\n3,30,", "DIAMETER,share\n3,70\n6,30",
                             "share,radius\n70,1.5\n30,3", "Share by radius\n1.5 70\n3 30"})
        CHECK(parseSizeTable(text).sizes == plain);
    CHECK(parseSizeTable("1 2 0.5").sizes == std::vector<Size>{{{}, 1.0F, 2.0F, 0.5F}});

    const std::vector<Size> sieved{{{}, 0.5F, 1.0F, 10}, {{}, 1.0F, 2.0F, 50}, {{}, 2.0F, 4.0F, 40}};
    for (const char* text : {"Sieve (mm)\t% passing\n8\t100\n4\t60\n2\t10", "mm,retained\n8,0\n4,40\n2,50\nPan,10",
                             "Sieve\tCumulative % retained\n8 mm\t0\n4 mm\t40\n2mm\t90\npan\t100"}) {
        CHECK(parseSizeTable(text).sizes == sieved);
        CHECK(parseSizeTable(text).sharesOf == ShareOf::Volume);
    }
    CHECK_THROWS_WITH(parseSizeTable("8 100\n4 60\n2 10"), ContainsSubstring("sieve passing"));
    CHECK_THROWS_WITH(parseSizeTable("Radius Count Percent\n2 14 70\n4 6 30"), ContainsSubstring("three columns"));
    CHECK_THROWS_WITH(parseSizeTable("1.5 7O\n3 30"), ContainsSubstring("line 1"));
    CHECK_THROWS_WITH(parseSizeTable("passing\n8 50\n4 60"), ContainsSubstring("more passes"));
    CHECK_THROWS_WITH(parseSizeTable(""), ContainsSubstring("rows of a radius"));
}
