"""Settings for the tests and for the kernels that nbval starts."""

import os

# Tests run side by side, and numerical libraries that each take every core slow one another down.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A progress bar that shows only on a slow machine would be an unexpected output.
os.environ["TQDM_DISABLE"] = "1"
