// The adapter of a port that has one call so far.
#include <iostream>

#include "tycho/protocol/serve.hpp"

namespace {

using tycho::protocol::Value;

class GridSession : public tycho::protocol::Session {
 public:
  explicit GridSession(const Value& given) : layers_(given["layers"]) {}

  Value call(std::string_view op, const Value& args) override {
    if (op != "layer") throw tycho::protocol::Unsupported("not ported yet");
    for (std::size_t index = 0; index < layers_.size(); ++index) {
      if (layers_[index].text("name") == args.text(0)) return index;
    }
    throw tycho::Refusal("there is no layer " + args.text(0));
  }

 private:
  Value layers_;
};

}  // namespace

int main() {
  tycho::protocol::serve({"example", "0.1", {tycho::protocol::bind<GridSession>("grid")}}, std::cin, std::cout);
}
