// Plays Lantern in a terminal of 80 × 24 that has 24-bit color.
#include <iostream>
#include <map>
#include <random>
#include <string>

#include "lantern.hpp"
#include "tycho/render/software/renderer.hpp"

namespace {

// A character shows two pixels: one as its upper half block, and one as its background.
void show(const tycho::render::Image& frame) {
  const auto rgb = [&](int x, int y) {
    const std::uint8_t* pixel = frame.at(x, y);
    return std::to_string(pixel[0]) + ';' + std::to_string(pixel[1]) + ';' + std::to_string(pixel[2]);
  };
  std::cout << "\x1b[H\x1b[J";
  for (int y = 0; y < frame.size.h; y += 2) {
    for (int x = 0; x < frame.size.w; ++x) std::cout << "\x1b[38;2;" << rgb(x, y) << ";48;2;" << rgb(x, y + 1) << "m▀";
    std::cout << "\x1b[0m\n";
  }
}

}  // namespace

int main() {
  const std::map<char, tycho::Tile> directions{{'w', {0, -1}}, {'a', {-1, 0}}, {'s', {0, 1}}, {'d', {1, 0}}};
  Lantern game(std::random_device{}());
  tycho::render::software::Renderer renderer({.view = Lantern::view});

  for (std::string keys; true;) {
    game.draw(renderer);
    show(renderer.read(tycho::render::Layer::canvas));
    if (game.over()) break;
    std::cout << game.coins_left() << " coins left. Type moves (w a s d, or h for a hint), then Enter: " << std::flush;
    if (!std::getline(std::cin, keys)) return 0;
    for (const char key : keys) {
      if (directions.contains(key)) game.play(directions.at(key));
      if (key == 'h') game.play(game.hint());
    }
  }
  std::cout << (game.caught() ? "The ghost has you.\n" : "You have every coin.\n");
}
