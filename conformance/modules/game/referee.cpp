#include "conformance/modules/game/referee.hpp"

#include <algorithm>
#include <map>

#include "conformance/modules/game/saves.hpp"
#include "conformance/modules/game/start.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr std::size_t messages_kept = 20;

// The game as it was at each `save` step so far.
using Saved = std::map<std::size_t, Model>;

// Follows one request.
class Referee {
 public:
  Referee(Trial& trial, std::size_t first, Saved& saved)
      : trial_(trial), first_(first), saved_(saved), model_(first_model(trial, first)) {}

  const Model& model() const { return model_; }
  const Ties& ties() const { return ties_; }

  void follow(std::size_t step, bool strict) {
    step_ = step;
    strict_ = strict;
    said_.clear();
    const std::string& op = trial_.op(step);
    const Value& args = trial_.args(step);
    if (step == first_ && !given_at(trial_.test, step).has("map")) {
      if (strict) require_generated_start({trial_, step}, model_);
      return;
    }
    if (op.starts_with("entities.") || answers_question(op)) return;
    if (op == "save") return save(args.text(0));
    if (const char* rule = rule_against(op, args)) {
      trial_.reached("a command is refused");
      if (!strict) return;
      const std::vector<std::string>& own = trial_.test.steps[step].rules;
      return trial_.want(step, any_refusal(), own.empty() ? rule : own[0]);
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

  void save(const std::string& name) {
    if (strict_) save_contents({trial_, step_}, trial_.result(step_));
    saved_.insert_or_assign(step_, model_);
    names_[name] = step_;
  }

  // The `save` step whose very bytes a load is given.
  std::optional<std::size_t> source_of(const std::string& op, const Value& args) const {
    if (op == "load") {
      const auto named = names_.find(args.text(0));
      return named != names_.end() && args.integer(1, 0) == 0 ? std::optional(named->second) : std::nullopt;
    }
    for (auto each = saved_.rbegin(); each != saved_.rend(); ++each) {
      if (trial_.raw_result(each->first) == args[0]) return each->first;
    }
    return {};
  }

  // The rule by which the command is refused, if it is.
  const char* rule_against(const std::string& op, const Value& args) const {
    if (op == "look") return nullptr;
    if (op == "load" && !names_.contains(args.text(0))) return "game.save.names";
    if (op.starts_with("load")) return source_of(op, args) ? nullptr : "game.load.damaged";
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
    if (op.starts_with("load")) {
      model_ = saved_.at(source_of(op, args).value());
      trial_.reached("a prompt is loaded", model_.prompt != "none");
      trial_.reached("a goal is loaded",
                     std::ranges::any_of(model_.gormlaks, [](const Gormlak& each) { return each.goal.has_value(); }));
      return op == "load" ? "game.save.resume" : "game.save.anywhere";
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
    const Value& got = trial_.raw_result(step_);
    if (is_refusal(got)) return rule;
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
      const auto tie = strict_ ? require_lawful_move({trial_, step_}, model_, gormlak, moved) : std::nullopt;
      if (tie) ties_.push_back(*tie);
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
  std::size_t first_;
  Saved& saved_;
  Model model_;
  std::map<std::string, std::size_t> names_;  // The latest `save` step of each.
  Ties ties_;
  std::size_t step_ = 0;
  bool strict_ = true;
  std::vector<std::string> said_;
};

}  // namespace

void referee(Trial& trial, std::size_t last) {
  const auto steps = trial.test.steps.begin();
  const std::size_t first = start_of_request(trial.test, last);
  // Earlier requests matter only for their saves.
  const bool takes_bytes = std::ranges::count(steps + first, steps + last + 1, "loadBytes", &Step::op) > 0;
  Saved saved;
  std::optional<Referee> following;
  for (std::size_t step = takes_bytes ? 0 : first; step <= last; ++step) {
    if (!following || steps[step].starts_again()) following.emplace(trial, step, saved);
    following->follow(step, step == last);
  }
}

std::vector<Game> referee_all(Trial& trial, std::size_t last) {
  std::vector<Game> games;
  Saved saved;
  for (std::size_t step = 0; step <= last;) {
    Referee following(trial, step, saved);
    games.push_back({step, following.model()});
    do {
      following.follow(step++, /*strict=*/true);
    } while (step <= last && !trial.test.steps[step].starts_again());
    games.back().ties = following.ties();
  }
  return games;
}

}  // namespace tycho::conformance::tiles
