      # Git on Windows does not keep the mode.
      - run: chmod +x adapter.py
