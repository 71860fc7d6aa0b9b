#include "tools/play/game_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tycho::play {
namespace {

using game::Kind;
using game::Message;

constexpr int message_rows = 2;

const char* sentence_for(Message message) {
  switch (message) {
    case Message::blocked: return "Something is in your way.";
    case Message::hit: return "You hit the gormlak.";
    case Message::killed: return "You kill the gormlak!";
    case Message::hurt: return "The gormlak hits you!";
    case Message::died: return "You die.";
    case Message::opened: return "You open the door.";
    case Message::closed: return "You close the door.";
    case Message::no_door: return "There is no door there.";
    case Message::already_open: return "That door is already open.";
    case Message::already_shut: return "That door is already shut.";
    case Message::in_the_way: return "A gormlak stands in the doorway.";
  }
  return "";
}

// What is only remembered shows no gormlak. It is dim, and has a colour too, since some terminals cannot dim.
void draw_tile(Terminal& terminal, Tile place, const game::Game& game, Tile tile, bool in_sight) {
  const game::State& state = game.state();
  const auto put = [&](const char* symbol, Colour colour, bool bold) {
    terminal.text(place.x, place.y, symbol,
                  in_sight ? Style{colour, bold} : Style{.colour = Colour::cyan, .dim = true});
  };
  const std::optional<game::Id> door = game.find(Kind::door, tile);
  const bool outside = tile.x < 0 || tile.y < 0 || tile.x >= state.w || tile.y >= state.h;
  if (tile == game.character().at)
    return put("@", state.status == game::Status::dead ? Colour::red : Colour::plain, true);
  if (in_sight && game.find(Kind::gormlak, tile)) return put("g", Colour::green, true);
  if (door) return put(state.entities.get(*door).open ? "'" : "+", Colour::yellow, true);
  put(outside || game.find(Kind::wall, tile) ? "#" : ".", Colour::plain, false);
}

void draw_view(Terminal& terminal, const game::Game& game, int top, int bottom) {
  const Tile shift = Tile{terminal.width() / 2, (top + bottom) / 2} - game.character().at;
  const std::vector<Tile> visible = game.visible();
  for (const Tile tile : game.state().revealed) {
    const Tile place = tile + shift;
    if (place.x < 0 || place.x >= terminal.width() || place.y < top || place.y >= bottom) continue;
    draw_tile(terminal, place, game, tile, std::ranges::binary_search(visible, tile));
  }
}

void draw_status(Terminal& terminal, const game::Game& game) {
  const int row = terminal.height() - 1, hitpoints = game.character().hitpoints;
  const int column = terminal.text(0, row, fmt::format("HP {}/{}", hitpoints, game::character_hitpoints),
                                   {.colour = hitpoints <= 3 ? Colour::red : Colour::plain, .bold = true});
  terminal.text(column, row, fmt::format("   Turn {}   ? for keys", game.state().turn));
}

}  // namespace

std::string sentences_for(const game::Said& said) {
  std::string text;
  for (auto run = said.begin(); run != said.end();) {
    const auto next = std::find_if(run, said.end(), [&](Message message) { return message != *run; });
    text += sentence_for(*run) + (next - run > 1 ? fmt::format(" (x{}) ", next - run) : " ");
    run = next;
  }
  return text;
}

void draw_game(Terminal& terminal, const game::Game& game, const std::string& notice) {
  terminal.clear();
  const std::vector<std::string> lines = wrap(notice, std::max(terminal.width(), 1));
  // A long notice covers the top of the view. It does not move it.
  draw_view(terminal, game, message_rows, terminal.height() - 1);
  for (int row = 0; row < std::min<int>(lines.size(), terminal.height() - 1); ++row) {
    terminal.text(0, row, lines[row] + std::string(terminal.width(), ' '));
  }
  draw_status(terminal, game);
}

void draw_game_keys(Terminal& terminal) {
  terminal.clear();
  int row = 0;
  for (const char* line : {
           "Keys (press any to go back)",
           "",
           "y k u   7 8 9   move or attack; arrows too",
           "h   l   4   6",
           "b j n   1 2 3",
           "",
           ". or 5  wait a turn",
           "o       open a door",
           "c       close a door",
           "S       save",
           "q       quit",
           "",
           "@ you   g gormlak   + shut door   ' open door",
           "A gormlak acts once in 8 of your turns.",
       }) {
    terminal.text(0, row, line, {.bold = row == 0});
    ++row;
  }
}

}  // namespace tycho::play
