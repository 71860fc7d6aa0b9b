#pragma once

namespace tycho::conformance {

// From now on, whatever an adapter starts is killed when this program ends, by a signal too, even if it has left the
// adapter's process group. Also ignores SIGPIPE, so that an adapter's death is an error and not ours.
void kill_adapters_on_exit();

}  // namespace tycho::conformance
