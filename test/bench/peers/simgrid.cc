// SPDX-License-Identifier: GPL-2.0-or-later

// Prints the CPU seconds in which SimGrid's Wi-Fi model moves a tensor and its result, among as
// many wearers as the argument says. Nothing computes, decides or counts.

#include <cmath>
#include <ctime>
#include <iostream>
#include <simgrid/s4u.hpp>

namespace s4u = simgrid::s4u;

int
main(int argc, char* argv[])
try
{
    constexpr int FRAMES = 160'000;
    s4u::Engine engine(&argc, argv);
    const int wearers = argc > 1 ? std::stoi(argv[1]) : 1;
    s4u::NetZone* zone = s4u::create_wifi_zone("wifi");
    s4u::Host* phone = zone->create_host("phone", 1e9);
    zone->set_property("access_point", "phone");
    const s4u::Link* air = zone->create_link("air", std::vector{2.7e8}); // bytes a second
    air->set_host_wifi_rate(phone, 0);
    std::vector<s4u::Host*> glasses;
    for (int i = 0; i < wearers; ++i)
    {
        air->set_host_wifi_rate(glasses.emplace_back(zone->create_host(std::to_string(i), 1e9)), 0);
    }
    zone->seal();
    for (int i = 0; i < wearers; ++i)
    {
        s4u::Actor::create("camera", glasses[i], [&, i] {
            const double phase = 0.05 * std::fmod(0.618 * i, 1);
            for (int frame = 0; frame < FRAMES / wearers; ++frame)
            {
                s4u::this_actor::sleep_until(0.05 * frame + phase);
                s4u::Comm::sendto(glasses[i], phone, wearers == 1 ? 1'200'000 : 480'000);
                s4u::Comm::sendto(phone, glasses[i], 1000);
            }
        });
    }
    const std::clock_t start = std::clock();
    engine.run();
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / FRAMES << '\n';
    return 0;
}

catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 2;
}
