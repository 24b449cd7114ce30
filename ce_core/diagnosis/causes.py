"""The known reasons for a loss that looks wrong, in words."""

from typing import NamedTuple

UNSEEN = (
    "Predictions and labels cannot show everything that goes into a printed loss: a regulariser or another added "
    "term, dropout or batch normalisation in training mode, a running average over other batches, weights that "
    "were updated in between, or a tiny probability that was printed as 0."
)


class Cause(NamedTuple):
    title: str
    explanation: str
    fix: str  # one line of code
    rarity: int  # a judgement, not a count: pairs with the smallest total are tried first


# Where several causes fit, the earlier one is listed first.
CAUSES = {
    "softmax-applied-twice": Cause(
        "Softmax applied twice",
        "The loss applies its own softmax, and it was given probabilities. The second softmax flattens them, so even "
        "a perfect model cannot get near 0.",
        "loss = F.cross_entropy(logits, labels)  # no softmax before it",
        1,
    ),
    "sigmoid-applied-twice": Cause(
        "Sigmoid applied twice",
        "The loss applies its own sigmoid, and it was given probabilities. Every prediction ends up between 0.5 and "
        "0.73.",
        "loss = F.binary_cross_entropy_with_logits(logits, labels)  # no sigmoid before it",
        1,
    ),
    "sum-instead-of-mean": Cause(
        "Sum instead of mean",
        "The losses were added up and never divided, so the number grows with the batch.",
        'loss = F.cross_entropy(logits, labels, reduction="mean")',
        0,
    ),
    "all-targets-ignored": Cause(
        "Every row ignored",
        "Every label is one to skip, so the mean is 0 ÷ 0. PyTorch gives NaN for that, and Keras gives 0.",
        "if (labels != ignore_index).any(): loss = F.cross_entropy(logits, labels, ignore_index=ignore_index)",
        1,
    ),
    "class-weights-divided-by-n": Cause(
        "Class weights divided by the row count",
        "The weighted losses were divided by the number of rows. With class indices as labels, PyTorch divides by the"
        " sum of those rows' weights.",
        "loss = row_losses.sum() / class_weight[labels].sum()",
        0,
    ),
    "sample-weights-divided-by-n": Cause(
        "Sample weights divided by the row count",
        "The weighted losses were divided by the number of rows, as Keras does by default. A weighted average divides"
        " by the sum of the weights.",
        "loss = (row_losses * sample_weight).sum() / sample_weight.sum()",
        0,
    ),
    "ignored-rows-in-denominator": Cause(
        "Ignored rows counted in the mean",
        "Skipped rows, such as padding, add nothing to the total but were counted when it was divided.",
        "loss = row_losses.sum() / (labels != ignore_index).sum()",
        0,
    ),
    "log-base-2": Cause(
        "Bits instead of nats",
        "The logarithm was taken in base 2. Libraries use the natural logarithm, which gives 0.693 times as much.",
        "nats = bits * math.log(2)",
        1,
    ),
    "log-base-10": Cause(
        "Logarithm in base 10",
        "The logarithm was taken in base 10, as LOG does in a spreadsheet and on a calculator. Libraries use the "
        "natural logarithm, LN.",
        "nats = loss * math.log(10)",
        1,
    ),
    "sign-flipped": Cause(
        "Minus sign missing",
        "This is the log-likelihood, which is the loss without its minus sign. scikit-learn's neg_log_loss score "
        "reports it on purpose.",
        "loss = -log_likelihood",
        1,
    ),
    "multilabel-summed-over-columns": Cause(
        "Columns summed, not averaged",
        "Each row's yes-or-no losses were added up before the rows were averaged. PyTorch and Keras average over "
        "every cell.",
        "loss = cell_losses.mean()",
        1,
    ),
    "averaged-over-classes": Cause(
        "Averaged over the classes too",
        "The mean ran over every cell of the table. A row's terms should be added up, and only the rows averaged.",
        "loss = -(one_hot * log_probabilities).sum(axis=1).mean()",
        1,
    ),
    "zero-times-minus-infinity": Cause(
        "Zero times minus infinity",
        "A class with label 0 has probability 0. Its term should be 0, but a computer makes 0 × −∞ into NaN.",
        "terms = torch.where(targets > 0, targets * log_probabilities, 0.0)",
        2,
    ),
    "naive-softmax-overflow": Cause(
        "The exponential overflowed",
        "The logits were exponentiated as they are, and the result was too large or too small for a float. "
        "Subtracting each row's largest logit first prevents that.",
        "log_probabilities = torch.log_softmax(logits, dim=-1)",
        2,
    ),
    "clip-dtype-epsilon": Cause(
        "Clipped by scikit-learn",
        "scikit-learn keeps probabilities one machine epsilon away from 0 and 1. A certain miss then costs 36.04 in "
        "float64, or 15.94 in float32.",
        "loss = -np.log(probabilities[np.arange(len(labels)), labels]).mean()  # no clip",
        1,
    ),
    "clip-1e-7": Cause(
        "Clipped at 1e-7",
        "Keras keeps probabilities 1e-7 away from 0 and 1, so no prediction can cost more than about 16.",
        "loss = keras.losses.CategoricalCrossentropy(from_logits=True)(one_hot, logits)",
        1,
    ),
    "log-clamped-at-minus-100": Cause(
        "Logarithm stopped at −100",
        "PyTorch's binary_cross_entropy lets no logarithm fall below −100, so a certain miss costs 100 instead of "
        "infinity.",
        "loss = F.binary_cross_entropy_with_logits(logits, labels)",
        1,
    ),
    "clip-1e-15": Cause(
        "Clipped at 1e-15",
        "Old scikit-learn and many competitions keep probabilities 1e-15 away from 0 and 1. A certain miss then costs"
        " 34.54.",
        "loss = -np.log(probabilities[np.arange(len(labels)), labels]).mean()  # no clip",
        2,
    ),
    "clip-1e-7-then-add": Cause(
        "Clipped at 1e-7, then 1e-7 added",
        "The old Keras binary loss clips probabilities and adds 1e-7 again inside the logarithm. A certain miss costs"
        " 15.42 or 15.33.",
        "loss = keras.losses.BinaryCrossentropy(from_logits=True)(labels, logits)",
        2,
    ),
    "sigmoid-saturates-float32": Cause(
        "The sigmoid ran out of digits",
        "In float32 the sigmoid of a large logit loses its last digits, and from about 17 it is exactly 1. The loss "
        "can no longer tell how wrong the model was.",
        "loss = F.binary_cross_entropy_with_logits(logits, labels)",
        2,
    ),
    "rows-renormalised": Cause(
        "Rows rescaled to sum to 1",
        "The scores in a row did not sum to 1, and the library divided them by their sum without a word.",
        "probabilities = torch.softmax(logits, dim=-1)  # rows that sum to 1",
        2,
    ),
    "logits-read-as-probabilities": Cause(
        "Logits read as probabilities",
        "Raw scores went into a loss that expects probabilities, with no softmax or sigmoid in between.",
        "loss = keras.losses.CategoricalCrossentropy(from_logits=True)(one_hot, logits)",
        1,
    ),
    "nll-without-log": Cause(
        "No logarithm taken",
        "The loss took the true class's score and only changed its sign. PyTorch's nll_loss does that, because it "
        "expects logarithms.",
        "loss = F.nll_loss(F.log_softmax(logits, dim=-1), labels)",
        2,
    ),
    "columns-assumed-sorted": Cause(
        "Columns taken in alphabetical order",
        "scikit-learn matches columns to the class names in sorted order, whatever order you list them in.",
        "loss = log_loss(labels, probabilities[:, np.argsort(class_names)])",
        2,
    ),
    "positive-class-flipped": Cause(
        "The two classes swapped",
        "The probability of no was scored as the probability of yes.",
        "loss = log_loss(labels, model.predict_proba(features)[:, 1])",
        2,
    ),
    "negative-term-dropped": Cause(
        "The term for no left out",
        "Only the rows labelled yes were charged. A row labelled no should cost minus the logarithm of the "
        "probability of no.",
        "loss = -np.mean(labels * np.log(probabilities) + (1 - labels) * np.log(1 - probabilities))",
        2,
    ),
    "hard-predictions-scored": Cause(
        "Predicted classes scored",
        "The loss was given the chosen classes, not their probabilities. Every error then counts as a certain miss.",
        "loss = log_loss(labels, model.predict_proba(features))  # not predict",
        2,
    ),
    "bce-on-one-hot-columns": Cause(
        "Binary loss on rival classes",
        "Each class was scored as a yes-or-no question of its own, which adds a term for every wrong class.",
        "loss = F.cross_entropy(logits, labels)",
        2,
    ),
    "weight-used-for-pos-weight": Cause(
        "weight instead of pos_weight",
        "The weight multiplied both terms of the binary loss. To favour the rare yes, it should multiply only the "
        "term for yes.",
        "loss = F.binary_cross_entropy_with_logits(logits, labels, pos_weight=weights)",
        1,
    ),
    "smoothing-over-k-minus-1": Cause(
        "Smoothing over the wrong classes only",
        "The smoothed share went to the wrong classes alone. PyTorch and Keras spread it over all the classes, the "
        "true one included.",
        "targets = (1 - smoothing) * one_hot + smoothing / num_classes",
        1,
    ),
    "softmax-over-one-output": Cause(
        "Softmax over a single output",
        "The softmax of one number is always 1, so the loss no longer depends on the model.",
        "loss = F.binary_cross_entropy_with_logits(logits, labels)",
        3,
    ),
    "kl-with-elementwise-mean": Cause(
        "KL divergence, averaged over every cell",
        "KL divergence is cross-entropy less the labels' own entropy. Its default mean also divides by the number of "
        "classes.",
        'loss = F.cross_entropy(logits, targets)  # for KL itself: reduction="batchmean"',
        3,
    ),
    "divided-by-n-twice": Cause(
        "Divided by the row count twice",
        "Losses that were already means were divided by the number of rows again.",
        "total += loss.item() * len(batch)  # then divide by the number of rows once",
        2,
    ),
    "mean-of-batch-means": Cause(
        "Mean of batch means",
        "Every batch counted equally, although they differ in size or weight. The rows of a short last batch count "
        "for too much.",
        "total += loss.item() * len(batch)  # then divide by the number of rows",
        2,
    ),
    "arguments-swapped": Cause(
        "Labels and predictions swapped",
        "The two arguments changed places. PyTorch takes the predictions first; Keras and scikit-learn take the "
        "labels first.",
        "loss = loss_function(y_true=labels, y_pred=predictions)  # PyTorch: input=, target=",
        3,
    ),
    "softmax-over-wrong-axis": Cause(
        "Softmax along the wrong axis",
        "The softmax ran down the batch, so samples competed with each other instead of classes.",
        "log_probabilities = F.log_softmax(logits, dim=-1)",
        3,
    ),
    "labels-shifted-by-one": Cause(
        "Labels shifted by one row",
        "Each prediction was scored against its neighbour's label. Causal language models make that shift themselves,"
        " to predict the next token.",
        "loss = model(input_ids, labels=input_ids).loss  # shift once, not twice",
        3,
    ),
    "broadcast-to-n-by-n": Cause(
        "Every label against every prediction",
        "A column met a flat list, and broadcasting paired each label with all the predictions.",
        "predictions = predictions.reshape(labels.shape)",
        3,
    ),
    "reshaped-instead-of-transposed": Cause(
        "Reshaped instead of transposed",
        "The class axis was moved with reshape or view, which mixes the scores of different samples.",
        "logits = logits.transpose(-1, -2)  # not reshape or view",
        3,
    ),
    "bfloat16-rounding": Cause(
        "Rounded to bfloat16",
        "bfloat16 keeps only two or three significant digits, of the predictions and of the loss.",
        "loss = F.cross_entropy(logits.float(), labels)",
        3,
    ),
}
