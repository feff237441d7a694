"""A run as JSON-ready values. There are no timings and no locale, so two runs compare equal."""

from dataclasses import asdict
from typing import Any

from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.explain import linear_weights
from svmcore.workbench.training import Run


def summary(run: Run) -> dict[str, Any]:
    examples, roles, machine = run.examples, run.examples.roles, run.model.machine
    # The kernel's own fields hold the gamma that was worked out.
    settings = run.settings.to_dict() | vars(machine.kernel)
    values = {
        "rows": len(examples),
        "label": roles.label,
        "classes": examples.counts,
        "positive_class": examples.classes[1] if len(examples.classes) == 2 else None,
        "numeric": roles.numeric,
        "categorical": roles.categorical,
        "ignored": list(roles.ignored),
        "reading": asdict(examples.table.reading),
        "settings": settings,
        "support_vectors": len(run.support),
        "converged": machine.converged,
        "cv_accuracy": run.validation.accuracy,
        "cv": _scores(run.validation),
    }
    if run.test is not None:
        values |= {"test_accuracy": run.test.accuracy, "test": _scores(run.test)}
    if run.tuning is not None:
        values["tuning"] = {
            "parameter": run.tuning.grid.parameter,
            "metric": run.tuning.metric,
            "complete": run.tuning.complete,
            "best": asdict(run.tuning.best),
            "cells": [asdict(cell) for cell in run.tuning.cells],
        }
    if run.settings.kernel == "linear":
        values["weights"] = [asdict(weights) for weights in linear_weights(run)]
    return values | {"notes": [note.plain() for note in (*examples.receipt, *run.notes)]}


def _scores(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "method": evaluation.method.plain(),
        "rows": len(evaluation.rows),
        "accuracy": evaluation.accuracy,
        "baseline": evaluation.baseline,
        "balanced_accuracy": evaluation.balanced_accuracy,
        "fold_accuracies": evaluation.fold_accuracies,
        "roc_area": evaluation.roc and evaluation.roc.area,
        "by_class": [asdict(score) for score in evaluation.by_class],
        "confusion": evaluation.confusion.tolist(),
    }
