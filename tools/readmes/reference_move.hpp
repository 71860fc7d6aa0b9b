#pragma once

namespace readme {

extern tycho::collide::Space space;
extern bool held, pressed;
extern tycho::Point place;
extern double dx, dy;

}  // namespace readme
