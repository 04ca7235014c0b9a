from tests.review.conftest import one_blas_thread, post

__all__ = ["one_blas_thread", "post"]
