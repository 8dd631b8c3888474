"""Naive Bayes for bags of words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lib import checks
from lib._arrays import Array, Indices, Numbers
from lib._numerics.special import log_rising
from lib.dirichlet import Dirichlet
from lib.naive_bayes._cross_validation import group_by_count
from lib.naive_bayes._merge import Shard, added_up
from lib.naive_bayes._validation import (
    Labels,
    Table,
    as_numbers,
    dense,
    refuse_values,
    stored_values,
    without_duplicates,
)
from lib.naive_bayes.base import (
    added_counts,
    binary_information,
    log_or_uniform,
    subtract_counts,
    sum_by_class,
    zero_log_zero_is_zero,
)
from lib.naive_bayes.conjugate import ConjugateNB

__all__ = ["MultinomialNB"]


@dataclass(kw_only=True, eq=False, repr=False)
class MultinomialNB(ConjugateNB):
    r"""One die over the vocabulary for each class, with a Dirichlet prior.

    .. math::

        p(x \mid y = c) = \prod_j \theta_{jc}^{x_j}, \qquad
        \bar\theta_{jc} = \frac{N_{jc} + \alpha_j}{\sum_l (N_{lc} + \alpha_l)}

    This is the probability of the words in one particular order: the multinomial coefficient
    is the same in every class. Counts may be fractional. They cannot be missing, because all the
    columns of a row are rolls of one die.

    Parameters
    ----------
    alpha : float, one float for each column, or Dirichlet
        The pseudo-count of each word.
    predictive : "plug-in" or "exact"
        Whether to use one estimate of :math:`\theta_c`, or to average over its posterior
        :math:`\mathrm{Dir}(\alpha'_c)`, which gives :math:`B(\alpha'_c + x) / B(\alpha'_c)`.
    estimate, fit_prior, class_prior, class_alpha, force_alpha
        See :mod:`lib.naive_bayes`.

    Attributes
    ----------
    feature_count_, feature_log_prob_ : ndarray of shape (L, J)
        :math:`N_{jc}` and :math:`\log \theta_{jc}`.

    Examples
    --------
    >>> X, y = [[2, 0], [0, 2]], ["spam", "ham"]
    >>> MultinomialNB().fit(X, y).predict_proba([[2, 0]]).round(3).tolist()
    [[0.1, 0.9]]
    >>> MultinomialNB(predictive="exact").fit(X, y).predict_proba([[2, 0]]).round(3).tolist()
    [[0.143, 0.857]]
    """

    _input_tags = ("sparse", "positive_only")
    _convert = staticmethod(as_numbers)  # a sum is the same if an entry is stored in parts

    alpha: Any = 1.0
    predictive: str = "plug-in"
    estimate: str = "mean"
    fit_prior: bool = True
    class_prior: Any = None
    class_alpha: Any = None
    force_alpha: bool = True

    def _count(self, X: Table, labels: Labels) -> None:
        self.feature_count_: Array = np.zeros((len(labels.classes), X.shape[1]))  # N_jc
        for rows, block in self._blocks(X):
            self.feature_count_ += sum_by_class(word_counts(block, self._names), labels.take(rows))

    @np.errstate(divide="ignore", invalid="ignore")
    def _estimate(self) -> None:
        if isinstance(self.alpha, Dirichlet):
            self._alpha = self._read_alpha(self.alpha.alpha, self.alpha.labels)
        else:
            self._alpha = self._read_alpha(self.alpha)
        self._added = added_counts("alpha", self._alpha, self.estimate)

        n_jc, alpha = self.feature_count_, np.full(self.n_features_in_, self._added)
        total = n_jc.sum(axis=1, keepdims=True) + alpha.sum()  # Σ_j N_jc + J α
        theta = (n_jc + alpha) / total  # eq-nb-multinomial
        self.feature_log_prob_ = log_or_uniform(theta, self.n_features_in_)
        if not total.max() < np.inf:
            raise ValueError("The counts in X add up to more than floating point can hold.")

        self._exact = checks.choice("predictive", self.predictive, ("plug-in", "exact")) == "exact"
        if self._exact and (self.estimate != "mean" or not np.all(self._alpha)):
            raise ValueError('predictive="exact" needs alpha > 0 and estimate="mean".')

    def _log_likelihood(self, X: Table, relative: bool) -> Array:
        X = word_counts(X, self._names)
        if self._exact:
            return log_urn(X, self.feature_count_ + self._alpha)
        log_theta = minus_largest(self.feature_log_prob_) if relative else self.feature_log_prob_
        return log_multinomial(X, log_theta=log_theta)

    def _posterior(self, j: int | None, c: int | slice) -> Any:
        posterior = self._prior().update(self.feature_count_[c])._labelled((self._columns,))
        return posterior if j is None else posterior.marginal(j)

    def _log_evidence(self) -> float:
        # eq-text-evidence: each class's die gives log B(α + N_c) - log B(α), and the logs add
        return float(np.sum(self._prior().log_evidence(self.feature_count_)))

    @np.errstate(divide="ignore", invalid="ignore")
    def _left_out_log_likelihoods(self, X: Table, labels: Labels) -> Array:
        scores, n_words = self._log_likelihoods(X, relative=False), self.n_features_in_
        alpha, class_total = np.full(n_words, self._added), self.feature_count_.sum(axis=1)
        for rows, block in self._blocks(X):
            # Only the document's own class changes, and only its own words matter.
            (i, j, x), (_, c, weight) = nonzero_counts(block), labels.take(rows)
            n_jc, length = self.feature_count_.take(c[i] * n_words + j), _by_document(i, x, len(c))
            # eq-text-leave-one-out: θ_jc = (N_jc - x_ij + α) / (Σ_j N_jc - M_i + J α)
            count = subtract_counts(n_jc, weight[i] * x) + alpha[j]
            total = subtract_counts(class_total[c], weight * length) + alpha.sum()
            if self._exact:
                own = _by_document(i, log_rising(count, x), len(c))
                own -= log_rising(total, length)
            else:
                own = _by_document(i, x * log_or_uniform(count / total[i], n_words), len(c))
            scores[rows][np.arange(len(c)), c] = own
        return scores

    @np.errstate(divide="ignore", invalid="ignore")
    def _log_likelihoods_by_alpha(self, X: Table, alphas: Array) -> Iterable[Array]:
        if self._exact or isinstance(X, np.ndarray):
            return super()._log_likelihoods_by_alpha(X, alphas)
        X, added, n_words = word_counts(X, self._names), self._added_by(alphas), X.shape[1]
        by_class = []
        for counts in self.feature_count_:
            grouped, n_jc, _ = group_by_count(X, counts)
            theta = (n_jc + added) / (counts.sum() + n_words * added)
            by_class.append(log_multinomial(grouped, log_theta=log_or_uniform(theta, n_words)))
        return np.transpose(by_class)

    def _merge(self, shards: list[Shard]) -> None:
        self.feature_count_ = added_up(shards, "feature_count_")

    def _log_terms(self, x: Table) -> Array:
        return word_terms(word_counts(x, self._names), self.feature_log_prob_, self._urns())

    def _mutual_information(self) -> Array:
        return binary_information(self.class_prior_, self.feature_log_prob_)

    def _draw(self, y: Indices, rng: np.random.Generator, length: int) -> Table:
        return draw_documents(y, rng, length, self.feature_log_prob_, self._urns())

    def _prior(self) -> Dirichlet:
        return Dirichlet(np.full(self.n_features_in_, checks.positive("alpha", self._alpha)))

    def _urns(self) -> dict[int, Array]:
        """Return the pseudo-counts of each class whose documents are drawn from an urn."""
        return dict(enumerate(self.feature_count_ + self._alpha)) if self._exact else {}


@zero_log_zero_is_zero
def log_multinomial(X: Table, *, log_theta: Array) -> Array:
    """Return the log probability of each document's words, in their order, under each die."""
    return X @ log_theta.T  # eq-nb-multinomial, eq-text-log-odds: Σ_j x_j log θ_jc


def minus_largest(log_theta: Array) -> Array:
    """Cancel what the classes share in each word's log θ, before a huge count can magnify it."""
    largest = log_theta.max(axis=0)
    return log_theta - np.where(largest > -np.inf, largest, 0)


def log_urn(X: Table, alphas: Array) -> Array:
    """Return the log probability of each document under each Pólya urn, a row of ``alphas``."""
    (i, j, x), n = nonzero_counts(X), X.shape[0]
    length = _by_document(i, x, n)
    j, x, pair = _distinct_pairs(j, x)
    scores = np.empty((n, len(alphas)), order="F")
    for c, alpha in enumerate(alphas):
        # eq-text-urn: log_rising(a, x) is log a (a + 1) ... (a + x - 1), or log Γ(a + x) / Γ(a)
        numerators, denominator = log_rising(alpha[j], x), log_rising(alpha.sum(), length)
        scores[:, c] = _by_document(i, numerators[pair], n) - denominator
    return scores


def word_terms(x: Table, log_theta: Array, urns: dict[int, Array]) -> Array:
    """Return each word's term of one document's score and, if there are urns, its length's."""
    counts = dense(x)[0].astype(float)
    terms = counts * np.where(counts > 0, log_theta, 0)
    if urns:
        terms = np.pad(terms, [(0, 0), (0, 1)])
    for c, alpha in urns.items():
        terms[c, :-1] += _burst(alpha, counts)
        terms[c, -1] = -_burst(alpha.sum(), counts.sum())
    return terms


def _burst(alpha: Numbers, count: Numbers) -> Numbers:
    """Return what an urn adds to a die's log probability, which is 0 for a count of 0 or 1."""
    return log_rising(alpha, count) - count * np.log(alpha)


def draw_documents(
    y: Indices, rng: np.random.Generator, length: int, log_theta: Array, urns: dict[int, Array]
) -> Table:
    """Roll each class's die. Drawing from an urn is rolling a die drawn for that document alone."""
    theta = np.exp(log_theta)[y]
    for c, alpha in urns.items():
        theta[y == c] = Dirichlet(alpha).rvs(int(np.sum(y == c)), rng=rng)
    return rng.multinomial(length, theta / theta.sum(axis=1, keepdims=True))


def nonzero_counts(X: Table) -> tuple[Indices, Indices, Array]:
    """Return the document i, the word j and the count x_ij of every count above zero."""
    cells: Any = without_duplicates(X) if sparse.issparse(X) else sparse.csr_array(X.astype(float))
    i = np.arange(X.shape[0]).repeat(np.diff(cells.indptr).astype(np.intp))
    used = slice(None) if cells.data.all() else cells.data > 0  # a sparse table may store zeros
    return i[used], cells.indices[used].astype(np.intp), cells.data[used].astype(float, copy=False)


def _distinct_pairs(j: Indices, x: Array) -> tuple[Indices, Array, Indices]:
    """Return the different (word, count) pairs, and which each entry is. Log-gammas are slow."""
    rank, counts = pd.factorize(x, size_hint=64)
    pair, keys = pd.factorize(j.astype(np.int64) * len(counts) + rank, size_hint=64)
    return keys // len(counts), counts[keys % len(counts)], pair


def _by_document(i: Indices, terms: Array, n_documents: int) -> Array:
    """Add up the terms of each document."""
    return np.bincount(i, terms, n_documents).astype(float, copy=False)


def word_counts(X: Table, names: Sequence[Any]) -> Table:
    """Refuse counts that are negative, missing or infinite."""
    if not (stored_values(X).min(initial=0) >= 0 and stored_values(X).max(initial=0) < np.inf):
        X = without_duplicates(X)  # a count may be stored in parts, of which one is negative
        advice = "Negative values in data: a count must be zero or more"
        refuse_values(X, stored_values(X) < 0, names, advice)
        advice = "A word count cannot be NaN or inf (write 0 for a word that does not occur)"
        refuse_values(X, ~np.isfinite(stored_values(X)), names, advice)
    return X
