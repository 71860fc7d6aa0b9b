#include "conformance/modules/game/referee.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <map>

namespace tycho::conformance::tiles {
namespace {

constexpr std::size_t messages_kept = 20;
constexpr std::size_t max_save_json = std::size_t{64} << 20;

class Referee {
 public:
  explicit Referee(Trial& trial) : trial_(trial), model_(first_model(trial)) {}

  void follow(std::size_t step, bool strict) {
    step_ = step;
    strict_ = strict;
    said_.clear();
    const std::string& op = trial_.op(step);
    const Value& args = trial_.args(step);
    if (op.starts_with("entities.") || answers_question(op)) return;
    if (op == "save") return save(args.text(0));
    if (const char* rule = rule_against(op, args)) {
      trial_.reached("a command is refused");
      if (strict) trial_.want(step, any_refusal(), rule);
      return;
    }
    const char* rule = carry_out(op, args);
    model_.messages.insert(model_.messages.end(), said_.begin(), said_.end());
    if (strict) trial_.want(step, model_.report(said_), rule);
  }

 private:
  bool answers_question(const std::string& op) {
    if (op != "visible" && op != "revealed" && op != "world" && op != "messages") return false;
    if (!strict_) return true;
    if (op == "visible") trial_.want(step_, tiles_value(model_.seen_by(model_.at)), "game.sight.visible");
    if (op == "revealed") trial_.want(step_, tiles_value(model_.revealed()), "game.sight.revealed");
    if (op == "world") trial_.want(step_, model_.world(), "game.start.map");
    if (op == "messages") {
      const std::vector<std::string>& all = model_.messages;
      trial_.reached("old messages are dropped", all.size() > messages_kept);
      trial_.want(step_, std::vector(all.end() - std::min(all.size(), messages_kept), all.end()), "game.messages.log");
    }
    return true;
  }

  void save(const std::string& slot) {
    if (strict_) save_contents({trial_, step_}, trial_.result(step_));
    slots_.insert_or_assign(slot, model_);
  }

  // The rule by which the command is refused, if it is.
  const char* rule_against(const std::string& op, const Value& args) const {
    if (op == "look") return nullptr;
    if (op == "loadBytes") return "game.load.damaged";
    if (op == "load") return slots_.contains(args.text(0)) && args.integer(1, 0) == 0 ? nullptr : "game.load.damaged";
    if (model_.status != "playing") return "game.end.over";
    if (op == "quit") return nullptr;
    if ((op == "direction" || op == "cancel") != (model_.prompt != "none")) return "game.prompt.exclusive";
    if (op != "move" && op != "direction") return nullptr;
    return std::ranges::count(Tile{}.neighbours(), tile_in(args)) == 0 ? "game.move.ways" : nullptr;
  }

  // Each of these answers the rule that says most about what happened.
  const char* carry_out(const std::string& op, const Value& args) {
    if (op == "move") return move(model_.at + tile_in(args));
    if (op == "direction") return work_door(model_.at + tile_in(args));
    if (op == "wait") return end_turn("game.turn.wait");
    if (op == "look") return "game.report.fields";
    if (op == "load") {
      model_ = slots_.at(args.text(0));
      trial_.reached("a prompt is loaded", model_.prompt != "none");
      trial_.reached("a goal is loaded",
                     std::ranges::any_of(model_.gormlaks, [](const Gormlak& each) { return each.goal.has_value(); }));
      return "game.save.resume";
    }
    model_.prompt = op == "open" || op == "close" ? op : "none";
    if (op == "quit") model_.status = "quit";
    return op == "quit" ? "game.end.quit" : op == "cancel" ? "game.prompt.cancel" : "game.prompt.ask";
  }

  const char* move(Tile to) {
    if (model_.barriers.wall(to)) return say("blocked", "game.move.blocked");
    const auto gormlak = std::ranges::find(model_.gormlaks, to, &Gormlak::at);
    if (gormlak == model_.gormlaks.end()) {
      model_.at = to;
      model_.glance();
      return end_turn("game.move.step");
    }
    if (--gormlak->hitpoints > 0) return end_turn(say("hit", "game.move.attack"));
    model_.gormlaks.erase(gormlak);
    return end_turn(say("killed", "game.gormlak.death"));
  }

  const char* work_door(Tile tile) {
    const bool opening = model_.prompt == "open";
    model_.prompt = "none";
    if (!model_.has_door(tile)) return say("no-door", "game.doors.futile");
    if (model_.open_doors.contains(tile) == opening)
      return say(opening ? "already-open" : "already-shut", "game.doors.futile");
    if (model_.has_gormlak(tile)) return say("in-the-way", "game.doors.occupied");
    model_.set_door(tile, opening);
    model_.glance();
    return end_turn(opening ? say("opened", "game.doors.open") : say("closed", "game.doors.close"));
  }

  const char* say(const char* word, const char* rule) {
    said_.emplace_back(word);
    trial_.reached(word);
    return rule;
  }

  const char* end_turn(const char* rule) {
    const bool acting = ++model_.turn % 8 == 0;
    const Value& got = trial_.result(step_);
    const Value& beasts = got["gormlaks"];
    if (got["turn"] != Value(model_.turn)) return "game.turn.count";
    if (beasts.size() != model_.gormlaks.size()) return "game.gormlak.death";
    for (std::size_t index = 0; index < beasts.size() && model_.status == "playing"; ++index) {
      Gormlak moved = model_.gormlaks[index];
      moved.at = tile_from(beasts[index]["at"]);
      moved.goal = beasts[index].has("goal") ? std::optional(tile_from(beasts[index]["goal"])) : std::nullopt;
      if (acting) act(model_.gormlaks[index], moved);
      if (moved.at != model_.gormlaks[index].at) return acting ? "game.gormlak.attack" : "game.gormlak.speed";
    }
    if (model_.status == "dead") return "game.end.death";
    if (got.number("hitpoints") < model_.hitpoints) return acting ? "game.gormlak.reach" : "game.gormlak.speed";
    return got.number("hitpoints") > model_.hitpoints ? "game.gormlak.attack" : rule;
  }

  void act(Gormlak& gormlak, const Gormlak& moved) {
    if (gormlak.at.squared_distance(model_.at) > 2) {
      if (strict_) require_lawful_move({trial_, step_}, model_, gormlak, moved);
      gormlak = moved;
      return;
    }
    gormlak.goal.reset();
    say("hurt", nullptr);
    if (--model_.hitpoints > 0) return;
    say("died", nullptr);
    model_.status = "dead";
  }

  Trial& trial_;
  Model model_;
  std::map<std::string, Model> slots_;
  std::size_t step_ = 0;
  bool strict_ = true;
  std::vector<std::string> said_;
};

}  // namespace

void referee(Trial& trial, std::size_t last) {
  Referee following(trial);
  for (std::size_t step = 0; step <= last; ++step) following.follow(step, step == last);
}

Value save_contents(Bench bench, const Value& bytes) {
  const std::string rule = "game.save.bytes";
  std::vector<Bytef> packed;
  for (const Value& byte : bytes.items()) {
    if (byte.as_integer() < 0 || byte.as_integer() > 255) bench.fail(rule, to_json(byte) + " is not a byte");
    packed.push_back(byte.as_integer());
  }
  std::string text;
  uLongf size = 0;
  uLong used = 0;
  int status = Z_BUF_ERROR;
  for (std::size_t room = 1 << 14; status == Z_BUF_ERROR && room <= max_save_json; room *= 8) {
    text.resize(size = room);
    used = packed.size();
    status = uncompress2(reinterpret_cast<Bytef*>(text.data()), &size, packed.data(), &used);
  }
  if (status != Z_OK || used != packed.size()) bench.fail(rule, "the bytes are not exactly one zlib stream");
  Value contents;
  try {
    contents = parse_json(text.substr(0, size));
  } catch (const protocol::BadJson& error) {
    bench.fail(rule, fmt::format("the inflated bytes are not JSON: {}", error.what()));
  }
  if (!contents["format"].is_number() || contents.whole("format") < 1) {
    bench.fail(rule, "the JSON needs a `format` of 1 or more, but is " + to_brief_json(contents, 80));
  }
  return contents;
}

}  // namespace tycho::conformance::tiles
