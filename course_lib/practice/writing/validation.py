"""Written questions on chapter 2."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "validation.explain-training-error",
    N_(
        "Define the training error and the generalisation error. Why is the first a poor estimate "
        "of the second, and how do you get a better one?"
    ),
    N_(
        "The training error is the share of mistakes on the records that the model learnt from. "
        "The generalisation error is the share to expect on new records. The first is optimistic, "
        "because a model can fit the noise of its own records: one that memorises them makes no "
        "training error, even on random classes. A better estimate comes from records kept out of "
        "training, by holdout or cross-validation."
    ),
    [
        N_("The training error is measured on the records that were learnt from."),
        N_("The generalisation error is the error expected on new records."),
        N_("The training error is optimistic, because the model also fits noise."),
        N_("The remedy is to test on records kept out of training."),
    ],
)
written(
    "validation.explain-fitting",
    N_(
        "Model A has a training error of 2% and a test error of 30%. Model B has 28% and 29%. "
        "Another model reaches a test error of 10%. Diagnose A and B, and propose a remedy for "
        "each."
    ),
    N_(
        "A overfits: the large gap shows that it has learnt the noise of its sample. Its variance "
        "is high and its bias low. It needs a simpler model, such as a pruned tree, or more "
        "records. B underfits: both errors are high and close, so it misses the pattern. Its bias "
        "is high and its variance low. It needs a more flexible model, or better attributes."
    ),
    [
        N_("A overfits, as the gap between its two errors shows."),
        N_("B underfits, as both of its errors are high."),
        N_("Overfitting is tied to high variance, and underfitting to high bias."),
        N_("A needs a simpler model or more records, and B a more flexible model."),
    ],
)
written(
    "validation.explain-k-fold",
    N_(
        "What is the main difference between holdout and k-fold cross-validation? Which would you "
        "choose for 200 records, and why?"
    ),
    N_(
        "Holdout splits the table once, for instance 70% to train and 30% to test. k-fold cuts it "
        "into k folds, and each in turn tests a model trained on the others; the accuracy is the "
        "total of right answers over N. With 200 records I would choose 10 folds. Every record is "
        "tested once, so the estimate depends less on the luck of one split. Each model learns "
        "from 90% of the table, so it is less pessimistic. The price is k models instead of one."
    ),
    [
        N_("Holdout makes a single split."),
        N_("In k-fold, each record is tested once, and trains the k − 1 other models."),
        N_("k-fold is chosen, because it varies less or is less pessimistic."),
        N_("Its cost is to train k models."),
    ],
)
written(
    "validation.explain-leave-one-out",
    N_(
        "Place leave-one-out in the course and explain it briefly. Give one strength and two "
        "weaknesses."
    ),
    N_(
        "It is a way to estimate the generalisation error: k-fold cross-validation with k = N. "
        "Each record in turn tests a model trained on the N − 1 others. It makes the most of a "
        "small table, and leaves nothing to chance. But it trains N models, which is costly on a "
        "large table. It also cannot be stratified: with two classes of equal size, the record "
        "left out is always in the minority, so a majority classifier scores 0 instead of one "
        "half."
    ),
    [
        N_("It is cross-validation with k = N: each model learns from N − 1 records."),
        N_("It suits a small table, or involves no chance."),
        N_("It is costly, as it trains N models."),
        N_("It can mislead, for instance by upsetting the balance of the classes."),
    ],
)
written(
    "validation.explain-bootstrap",
    N_(
        "Describe the .632 bootstrap. Where does the number 0.632 come from, and why are two "
        "scores blended?"
    ),
    N_(
        "Each round draws N records with replacement to train a model. The records never drawn "
        "are out of the bag, and test it. A record is missed with probability (1 − 1/N)^N, which "
        "tends to 1/e ≈ 0.368, so a sample holds about 63.2% of the records. The out-of-bag score "
        "is therefore pessimistic, while the score on all the records is optimistic. The estimate "
        "is the mean, over the rounds, of 0.632 times the first plus 0.368 times the second."
    ),
    [
        N_("N records are drawn with replacement, and those never drawn are the test set."),
        N_("0.632 is the limit of 1 − (1 − 1/N)^N, the chance that a record is drawn."),
        N_("The out-of-bag score is pessimistic, and the score on all the records optimistic."),
        N_("The weight 0.632 goes to the out-of-bag score, and the rounds are averaged."),
    ],
)
written(
    "validation.explain-subsampling",
    N_(
        "Explain random subsampling. Which fault of holdout does it reduce, and how does it "
        "differ from k-fold cross-validation?"
    ),
    N_(
        "It repeats the holdout k times, each on a new random split drawn without replacement, "
        "and takes the mean of the k scores. The estimate then depends less on the luck of one "
        "split. It stays pessimistic, as each model still learns from part of the table. Its test "
        "sets are drawn independently and can overlap, so some records are tested several times "
        "and others never. In k-fold, every record is tested exactly once."
    ),
    [
        N_("The holdout is repeated on new random splits, and the scores are averaged."),
        N_("This reduces the dependence on one split."),
        N_("Its test sets can overlap, and some records are never tested."),
        N_("k-fold tests every record exactly once."),
    ],
)
