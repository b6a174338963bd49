"""The environment that keeps linear algebra on one thread.

More threads would fight the other jobs for cores, and would make the last digits of a sum depend on
how many there are.
"""

ONE_BLAS_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
