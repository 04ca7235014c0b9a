import jax

# These runs are so short that compiling is nearly all of their time.
jax.config.update("jax_disable_most_optimizations", True)
