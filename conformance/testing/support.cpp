namespace tycho::testing {}
