"""Small recurrent networks that read a text's deeds, for any rule system. training/ makes them."""

import os

# The matrices are so small that more threads only spin. This counts if numpy has not been imported yet.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
