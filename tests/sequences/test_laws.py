import itertools
import math
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lib.sequences import END, UNKNOWN, MarkovChain, NGram
from lib.sequences._smoothing import loss_and_gradient
from lib.sequences._tally import earlier_occurrences
from tests.sequences.helpers import PlainNGram, draw_sequences

ABC = ["a", "b", "c"]
# Keys of the last vocabulary outgrow 64 bits from n = 7.
VOCABULARIES = [ABC, [END, "a", UNKNOWN, "b"], [*map(str, range(700)), *ABC]]
each_n = pytest.mark.parametrize("n", [1, 2, 3, 7, 8, 12])
each_backoff = pytest.mark.parametrize("backoff", [False, True])


@each_n
@each_backoff
@pytest.mark.parametrize("vocabulary", VOCABULARIES)
def test_agrees_with_exact_fractions(n, backoff, vocabulary):
    rng = np.random.default_rng(n)
    strengths = [Fraction(int(k), 4) for k in rng.integers(1, 30, n if backoff else 1)]
    train, test = draw_sequences(rng, ABC), draw_sequences(rng, ABC)
    test.append(train[0])
    plain = PlainNGram(vocabulary, n, strengths)
    prior = NGram(vocabulary, n, list(map(float, strengths)), backoff=backoff)

    assert prior.log_evidence(train) == pytest.approx(sum(map(math.log, plain.read(train, True))))
    model = prior.update(train)
    frozen = list(map(math.log, plain.read(test, False)))
    assert_allclose(model.log_predictions(test), frozen, rtol=1e-11, atol=1e-14)
    assert model.perplexity(test) == pytest.approx(math.exp(-np.mean(frozen)))
    for before in [[], ["a"], ["b", "a"], [t for t in train[0][:-1] if t in vocabulary]]:
        expected = [float(plain.probability(before, token)) for token in vocabulary]
        assert_allclose(model.predictive(before), expected, rtol=1e-12)
        assert_allclose(model.row(before).alpha / model.row(before).alpha.sum(), expected)
    assert model.log_evidence(test) == pytest.approx(sum(map(math.log, plain.read(test, True))))


@each_n
@each_backoff
def test_batch_equals_stream_by_sequence_and_by_token(n, backoff):
    data = draw_sequences(np.random.default_rng(n), ABC)
    prior = by_sequence = by_token = NGram(ABC, n, 0.7, backoff=backoff)
    log_product = 0.0
    for sequence in data:
        by_sequence = by_sequence.update([sequence])
        for i, token in enumerate(sequence):
            log_product += math.log(by_token.predictive(sequence[:i])[ABC.index(token)])
            by_token = by_token.update([token], context=sequence[:i])
    assert prior.log_evidence(data) == pytest.approx(log_product)
    for other in [by_sequence, by_token, prior.update(data[::-1])]:
        assert_array_equal(other.log_predictions(data), prior.update(data).log_predictions(data))
    assert not prior.counts().any()


@each_backoff
def test_evidence_sums_to_one_over_all_sequences(backoff):
    model = NGram(ABC, 3, 0.4, backoff=backoff).update(list("abcabb"))
    total = sum(math.exp(model.log_evidence(s)) for s in itertools.product(ABC, repeat=4))
    assert total == pytest.approx(1)


def test_evidence_is_the_sum_over_dirichlet_rows():
    data = draw_sequences(np.random.default_rng(0), ABC, 40)
    prior = MarkovChain(ABC, 1.5)
    rows = [prior.update(data).counts(context) for context in [[], ["a"], ["b"], ["c"]]]
    assert prior.log_evidence(data) == pytest.approx(sum(map(prior.row().log_evidence, rows)))


@each_backoff
def test_names_and_order_of_tokens_do_not_matter(backoff):
    data = draw_sequences(np.random.default_rng(1), ABC)
    renamed = [np.array([ord(token) for token in sequence]) for sequence in data]
    expected = NGram(ABC, 3, backoff=backoff).log_evidence(data)
    assert NGram([99, 97, 98], 3, backoff=backoff).log_evidence(renamed) == expected


def test_extreme_concentrations():
    assert NGram(ABC, 2, 1e15).log_evidence(list("aaaa")) == pytest.approx(-4 * math.log(3))
    certain = NGram(ABC, 12, 1e-12, backoff=True).update([["a"] * 12] * 1000)
    assert np.isfinite(certain.log_evidence(["a"] * 11 + ["b"]))


def test_slopes_match_finite_differences():
    rng = np.random.default_rng(2)
    counts = rng.integers(0, 5, (3, 50))
    levels = [(count, count + rng.integers(0, 9, 50)) for count in counts]
    at = rng.normal(size=3)
    differences = [
        (loss_and_gradient(at + step, levels, 7)[0] - loss_and_gradient(at - step, levels, 7)[0])
        / 2e-6
        for step in 1e-6 * np.eye(3)
    ]
    assert_allclose(loss_and_gradient(at, levels, 7)[1], differences, atol=1e-8)


def simulate_chain(rng, size, concentration, length):
    rows = rng.dirichlet([concentration / size] * size, size)
    states = [0]
    for _ in range(length):
        states.append(int(rng.choice(size, p=rows[states[-1]])))
    return states


def test_tuning_recovers_the_true_concentration():
    states = simulate_chain(np.random.default_rng(3), 40, 8, 6000)
    tuned = MarkovChain(range(40)).tune(states)
    assert tuned.concentration == pytest.approx(8, rel=0.15)
    assert not tuned.counts().any()


@each_backoff
def test_tuning_beats_a_grid(backoff):
    states = simulate_chain(np.random.default_rng(4), 8, 3, 400)
    best = MarkovChain(range(8), backoff=backoff).tune(states).log_evidence(states)
    for values in itertools.product(np.geomspace(0.01, 1e5, 15), repeat=1 + backoff):
        assert best >= MarkovChain(range(8), values, backoff=backoff).log_evidence(states)


def test_tuning_without_a_finite_optimum_reaches_the_limit():
    even, constant = list("abc" * 20), ["a"] * 60
    assert NGram(ABC, 1).tune(even).log_evidence(even) == pytest.approx(-60 * math.log(3))
    assert NGram(ABC, 1).tune(constant).log_evidence(constant) == pytest.approx(-math.log(3))


def test_samples_follow_the_predictive():
    model = NGram(["a", "b", END], 3, backoff=True).update([list("aab"), list("ba"), ["a"]])
    rng = np.random.default_rng(5)
    drawn = Counter(tuple(model.sample(4, rng=rng)) for _ in range(1500))
    for sequence in [(), ("a",), ("b", "a"), ("a", "a", "b")]:
        p = math.exp(model.log_predictions([sequence]).sum())
        assert abs(drawn[sequence] / 1500 - p) < 4 * math.sqrt(p * (1 - p) / 1500)


def test_sampling_is_seeded_and_continues_a_context():
    assert NGram(ABC).sample(30, rng=1) == NGram(ABC).sample(30, rng=1)
    cycle = NGram(ABC, 3, 1e-9).update(list("abcabc"))
    assert cycle.sample(4, context=["a", "b"], rng=0) == list("cabc")


def test_transition_matrix():
    chain = MarkovChain(["a", "b", END]).update(list("aab"))
    assert_allclose(chain.transition_matrix(), [[0.4, 0.4, 0.2], [0.25, 0.25, 0.5], [0, 0, 1]])


def test_memory_follows_the_ngrams_seen():
    def size(n):
        prior = NGram(range(50_000), n, backoff=True)
        return len(pickle.dumps(prior.update(list(range(100)) * 50))) - len(pickle.dumps(prior))

    assert size(6) < 6 * 100 * 50


@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.uint64])
def test_an_integer_array_counts_like_its_list(kind):
    path = np.random.default_rng(0).choice([0, 2, 3, 7], 200).astype(kind)
    blank = NGram([3, 0, 2, UNKNOWN, END], n=3, backoff=True)
    from_array, from_list = blank.update(path), blank.update(path.tolist())
    assert_allclose(from_array.log_predictions(path), from_list.log_predictions(path.tolist()))


def test_a_long_text_is_scored_the_same_in_blocks(monkeypatch):
    text = draw_sequences(np.random.default_rng(1), list("abc"), how_many=20)
    model, plain = NGram(list("abc"), 3, 2).update(text), PlainNGram(list("abc"), 3, [2])
    plain.read(text, learn=True)
    monkeypatch.setattr("lib._arrays.BLOCK", 7)
    assert_allclose(np.exp(model.log_predictions(text)), np.float64(plain.read(text, learn=False)))


def test_states_may_be_negative_integers():
    chain = MarkovChain([-1, 1]).update(np.array([-1, -1, 1, -1]))
    assert_allclose(chain.transition_matrix(), [[1 / 2, 1 / 2], [2 / 3, 1 / 3]])


@pytest.mark.parametrize("largest", [5, 2**55, 2**62])
def test_earlier_occurrences_of_keys_of_any_size(largest):
    keys = np.random.default_rng(0).choice([0, 1, largest // 2, largest], 300)
    plain = [keys[:i].tolist().count(key) for i, key in enumerate(keys)]
    assert earlier_occurrences(keys).tolist() == plain


@pytest.mark.parametrize(("n", "length"), [(1, 32_000), (2, 32_001), (3, 40_000)])
def test_a_long_array_loses_no_n_gram_where_it_is_cut_into_pieces(n, length):
    path = np.random.default_rng(n).integers(3, size=length)
    model = NGram(range(3), n).update(path, context=iter([2, 1]))
    whole = [2, 1, *path.tolist()]
    seen = Counter(tuple(whole[i - n + 1 : i + 1]) for i in range(2, len(whole)))
    for context in itertools.product(range(3), repeat=n - 1):
        expected = [seen[*context, token] for token in range(3)]
        assert model.counts(context).tolist() == expected
        chance = np.exp(model.log_predictions([0], context=context))
        assert_allclose(chance, (expected[0] + 1) / (sum(expected) + 3))


@pytest.mark.parametrize("concentrations", [[3], [2, 5]])
def test_the_transition_matrix_agrees_with_plain_counting(concentrations):
    states, data = ["a", "</s>", "b", "c"], draw_sequences(np.random.default_rng(5), ["a", "b"])
    chain = MarkovChain(states, concentrations, backoff=len(concentrations) == 2).update(data)
    plain = PlainNGram(states, 2, concentrations)
    plain.read(data, learn=True)
    expected = [[float(plain.probability([u], k)) for k in states] for u in states]
    expected[1] = [0, 1, 0, 0]
    assert_allclose(chain.transition_matrix(), expected)


def test_tuning_a_long_text_finds_the_peak_of_its_evidence():
    rng = np.random.default_rng(8)
    text = [rng.choice(40, 500, p=rng.dirichlet([0.1] * 40)).tolist() for _ in range(70)]
    tuned = NGram(range(40), 2).tune(text)
    rivals = [NGram(range(40), 2, tuned.concentration * factor) for factor in (0.99, 1.01)]
    assert all(tuned.log_evidence(text) > rival.log_evidence(text) for rival in rivals)
