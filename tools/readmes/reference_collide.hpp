#pragma once

#include <vector>

namespace readme {

struct Door {
  tycho::Box box;
  bool open;
};
struct Floor {
  std::vector<tycho::collide::Ellipse> boulders;
};
extern const Floor* floor;
extern tycho::grid::Grid grid;
void spark(tycho::Point point);

}  // namespace readme
