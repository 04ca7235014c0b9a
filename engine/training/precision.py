"""The networks in training: hidden layers multiply in bfloat16, and add up in float32.

That is over twice as fast on a GPU, and on a CPU with instructions for it.
"""

import jax
import jax.numpy as jnp

from engine.ai.master.network import Layers
from engine.ai.sim.arrays import Array


def _halved(array: Array) -> Array:
    return array.astype(jnp.bfloat16)


def stored(array: Array) -> Array:
    """For inputs kept until the update. A CPU would convert bfloat16 back at every copy."""
    return array.astype(jnp.float32) if jax.default_backend() == "cpu" else _halved(array)


def _dot(left: Array, right: Array) -> Array:
    return jnp.dot(_halved(left), _halved(right), preferred_element_type=jnp.float32)


@jax.custom_vjp
def _product(inputs: Array, weight: Array) -> Array:
    return _dot(inputs, weight)


def _gradients(operands: tuple[Array, Array], outer: Array) -> tuple[Array, Array]:
    """Left to itself, JAX would work these two products out in float32."""
    inputs, weight = operands
    # On a CPU, the fast product is used only if the left side is transposed beforehand.
    transposed = jax.lax.optimization_barrier(inputs.T)  # type: ignore[no-untyped-call]
    return _dot(outer, weight.T).astype(inputs.dtype), _dot(transposed, outer)


_product.defvjp(lambda *operands: (_dot(*operands), operands), _gradients)


def run(layers: Layers, *inputs: Array) -> Array:
    """As `network.forward`, for inputs in several blocks and with any leading axes."""
    joined = jnp.concat(inputs, axis=-1)
    rows = _halved(joined.reshape(-1, joined.shape[-1]))
    for weight, bias in layers[:-1]:
        rows = _halved(jax.nn.relu(_product(rows, weight[: rows.shape[1]]) + bias))
    weight, bias = layers[-1]
    return (rows @ weight + bias).reshape(*joined.shape[:-1], -1)
