namespace tycho::conformance {}
