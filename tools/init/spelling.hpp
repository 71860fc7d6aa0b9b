#pragma once

#include <string>
#include <string_view>

// Names and comments, as every language's emitter writes them.
namespace tycho::init {

// Each of "tiles.tileAt": TilesTileAt, tilesTileAt, tiles_tile_at.
std::string pascal_case(std::string_view name);
std::string camel_case(std::string_view name);
std::string snake_case(std::string_view name);

// Whether the word is among those of a text, which has a space between each two.
bool is_among(std::string_view word, std::string_view words);

// The text in lines of at most 120 characters, each after the prefix. Nothing for no text.
std::string comment(std::string_view prefix, std::string_view text);

// The text that `spell` gives each item, with the separator between them.
template <typename Items, typename Spell>
std::string each(const Items& items, std::string_view separator, Spell spell) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text.append(before).append(spell(item));
    before = separator;
  }
  return text;
}

}  // namespace tycho::init
