"""Making candidates: the F(k-1) × F(k-1) join, then pruning.

Items are numbered in order. Itemsets of one size are the rows of an array, sorted like words in
a dictionary: AB, AC, BC is [[0, 1], [0, 2], [1, 2]].
"""

import numpy as np


def partners(frequent: np.ndarray) -> np.ndarray:
    """For each itemset, how many later ones share its prefix: all of its items but the last."""
    prefixes = frequent[:, :-1]
    group = np.append(0, (prefixes[1:] != prefixes[:-1]).any(axis=1).cumsum())[: len(frequent)]
    return later_in_group(group)


def join(frequent: np.ndarray) -> np.ndarray:
    """Merge each two itemsets that share a prefix: XC and XD give XCD.

    >>> join(np.array([[1, 2], [1, 3], [1, 5], [2, 3]])).tolist()  # BC, BD, BF, CD
    [[1, 2, 3], [1, 2, 5], [1, 3, 5]]
    """
    later = partners(frequent)
    first = frequent.repeat(later, axis=0)
    # Row i's partners are the rows that follow it: i + 1, i + 2, ...
    second = (np.arange(1, len(frequent) + 1) - later.cumsum() + later).repeat(later)
    second += np.arange(len(second))
    return np.column_stack([first, frequent[:, -1].take(second)])


def prune(joined: np.ndarray, frequent: np.ndarray) -> np.ndarray:
    """Keep the candidates whose subsets are all frequent.

    >>> frequent = np.array([[1, 2], [1, 3], [1, 5], [2, 3]])
    >>> prune(join(frequent), frequent).tolist()  # BCF lacks CF, and BDF lacks DF
    [[1, 2, 3]]
    """
    # Leaving out one of the last two items gives an itemset that was joined: no need to check.
    for left_out in range(joined.shape[1] - 2):
        subsets = np.delete(joined, left_out, axis=1)
        joined = joined[find(subsets, frequent) >= 0]
    return joined


def find(wanted: np.ndarray, itemsets: np.ndarray) -> np.ndarray:
    """The row of each wanted itemset among the sorted `itemsets`, or -1."""
    words, dictionary = _spelt(wanted), _spelt(itemsets)
    rows = dictionary[:-1].searchsorted(words)
    return np.where(dictionary[rows] == words, rows, -1)


def later_in_group(group: np.ndarray) -> np.ndarray:
    """For sorted group numbers, how many entries of the same group come after each."""
    return np.bincount(group).cumsum()[group] - np.arange(1, len(group) + 1)


def _spelt(itemsets: np.ndarray) -> np.ndarray:
    """Each row as one string of bytes, which sorts as the row does."""
    return itemsets.astype(">u4", order="C").view(f"S{4 * itemsets.shape[1]}").ravel()
