"""Naive Bayes for bursty words."""

from dataclasses import dataclass
from typing import Any, NoReturn, Self

import numpy as np
from scipy import sparse
from sklearn.utils.metaestimators import available_if

from lib import checks
from lib._arrays import Array, Indices
from lib.empirical_bayes.fits import fit_dirichlet, is_identifiable
from lib.naive_bayes._validation import Labels, Table
from lib.naive_bayes.base import NaiveBayes, binary_information, sum_by_class
from lib.naive_bayes.multinomial import (
    draw_documents,
    log_multinomial,
    log_urn,
    minus_largest,
    word_counts,
    word_terms,
)

# Concentration zero would rule out every document that has two different words.
IN_PLACE_OF_ZERO = 1e-3


def _never(model: Any) -> NoReturn:
    raise AttributeError("PolyaNB has no sufficient statistics: fit it to all documents at once.")


@dataclass(kw_only=True, eq=False, repr=False)
class PolyaNB(NaiveBayes):
    r"""Each document has a die of its own, drawn from a Dirichlet that belongs to its class.

    .. math::

        p(x \mid y = c) = \frac{B(\alpha_c + x)}{B(\alpha_c)}, \qquad \alpha_c = \alpha_{0c} m_c

    A word that has appeared once is then likely to appear again, and its repeats count for
    less. The mean :math:`m_c` and concentration :math:`\alpha_{0c}` are fitted across the
    documents of the class by :func:`lib.empirical_bayes.fit_dirichlet`. That needs them all at
    once, so there is no ``partial_fit``, ``merge`` or ``leave_one_out``.

    A class whose documents show no bursts, or are too short to show any, gets infinite
    concentration: it is then the same as in :class:`MultinomialNB`. A class whose documents
    each repeat one word gets concentration 0.001 in place of 0.

    Parameters
    ----------
    alpha : float, or one float for each column
        Keeps unseen words possible. For a class of :math:`N` words in all, the fitted mean
        becomes :math:`(N m_{jc} + \alpha_j) / (N + \sum_l \alpha_l)`.
    fit_prior, class_prior, class_alpha
        See :mod:`lib.naive_bayes`.

    Attributes
    ----------
    concentration_ : ndarray of shape (L,)
        :math:`\alpha_{0c}`. The smaller it is, the burstier the class.
    feature_count_, feature_log_prob_ : ndarray of shape (L, J)
        :math:`N_{jc}` and :math:`\log m_{jc}`, after smoothing.

    Examples
    --------
    >>> X = [[8, 1, 1], [1, 8, 1], [1, 1, 8], [3, 3, 4], [4, 3, 3], [3, 4, 3]]
    >>> model = PolyaNB().fit(X, ["bursty"] * 3 + ["even"] * 3)
    >>> model.predict([[0, 9, 1], [4, 4, 3]]).tolist()
    ['bursty', 'even']
    """

    _input_tags = ("sparse", "positive_only")
    # Hidden, so that tools which look for these methods see that they are not on offer.
    partial_fit = available_if(_never)(NaiveBayes.partial_fit)
    merge = available_if(_never)(NaiveBayes.merge)

    alpha: Any = 1.0
    fit_prior: bool = True
    class_prior: Any = None
    class_alpha: Any = None

    def with_alpha(self, alpha: Any) -> Self:
        """Return a new fitted model with another ``alpha``, without fitting the Dirichlets again.

        >>> model = PolyaNB().fit([[3, 0], [3, 0]], ["a", "a"])
        >>> np.exp(model.with_alpha(2).feature_log_prob_).round(2).tolist()
        [[0.8, 0.2]]
        """
        self._require_fitted()
        return self._draft(alpha=alpha)._estimated()

    def _count(self, X: Table, labels: Labels) -> None:
        X = word_counts(X, self._names)
        X = sparse.csr_array(X.astype(float))
        self.feature_count_ = sum_by_class(X, labels)
        self._expected = self.feature_count_.copy()  # N m_jc
        self.concentration_ = np.full(len(labels.classes), np.inf)
        for c, counts in enumerate(self.feature_count_):
            rows = np.flatnonzero((labels.codes == c) & (labels.weights > 0))
            if is_identifiable((documents := X[rows]).sum(axis=1)):
                fit = fit_dirichlet(documents, labels.weights[rows])
                self._expected[c] = counts.sum() * fit.mean
                self.concentration_[c] = fit.concentration or IN_PLACE_OF_ZERO

    def _estimate(self) -> None:
        alpha = checks.positive("alpha", self._read_alpha(self.alpha))
        counts = self._expected + alpha
        with np.errstate(divide="ignore"):  # a tiny alpha may underflow
            self.feature_log_prob_ = np.log(counts / counts.sum(axis=1, keepdims=True))

    def _log_likelihood(self, X: Table, relative: bool) -> Array:
        X, urns, log_m = word_counts(X, self._names), self._urns(), self.feature_log_prob_
        if not urns:
            return log_multinomial(X, log_theta=minus_largest(log_m) if relative else log_m)
        scores = log_multinomial(X, log_theta=log_m)
        scores[:, list(urns)] = log_urn(X, np.array(list(urns.values())))
        return scores

    def _log_terms(self, x: Table) -> Array:
        return word_terms(word_counts(x, self._names), self.feature_log_prob_, self._urns())

    def _mutual_information(self) -> Array:
        return binary_information(self.class_prior_, self.feature_log_prob_)

    def _draw(self, y: Indices, rng: np.random.Generator, length: int) -> Table:
        return draw_documents(y, rng, length, self.feature_log_prob_, self._urns())

    def _urns(self) -> dict[int, Array]:
        """Return α_c = α_0c m_c for each class of finite concentration. The others are dice."""
        bursty = np.flatnonzero(self.concentration_ < np.inf).tolist()
        return {c: self.concentration_[c] * np.exp(self.feature_log_prob_[c]) for c in bursty}
