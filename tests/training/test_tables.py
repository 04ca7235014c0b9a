import jax
import jax.numpy as jnp
import numpy as np

from engine.ai.master import features
from engine.ai.sim import batch
from engine.ai.sim.arrays import draw
from engine.training import styles, tables


@jax.jit
def styled_step(at, key):
    shares = styles.shares(at.style, at.batch, jnp.zeros((len(at.hero), batch.ACTIONS)))
    action = draw(shares, jax.random.uniform(key, at.hero.shape))
    after = batch.step(at.batch, action)
    seen = features.seen_by(at.batch, at.batch.actor)
    return tables.moved_on(at, action, after, key), (at.batch, seen, shares, action, after)


def test_styles_play_legally_and_jax_simulates_as_numpy_does():
    at = jax.jit(tables.fresh, static_argnums=(1, 2))(jax.random.key(0), 200, None)
    for number in range(60):
        at, record = styled_step(at, jax.random.key(number))
        before, seen, shares, action, after = jax.tree.map(np.asarray, record)
        assert not shares[~batch.legal(before)].any()
        np.testing.assert_allclose(shares.sum(axis=1), 1, rtol=1e-5)
        np.testing.assert_allclose(features.seen_by(before, before.actor), seen, rtol=1e-5)
        np.testing.assert_equal(list(batch.step(before, action)), list(after))
    assert (at.on_rivals.counts.any(axis=1) == at.sparring).all()
    assert (at.on_mates.counts.any(axis=1) == at.has_scripted_partner).all()
