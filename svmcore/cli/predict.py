"""`svmlab predict`: add a saved model's predictions to a file's own columns."""

import codecs
import sys
from argparse import Namespace

from svmcore.cli.files import check_outputs, contents, read_options, write_whole
from svmcore.cli.terminal import warn
from svmcore.tables import read_like
from svmcore.text import Message
from svmcore.workbench.model_file import load_model
from svmcore.workbench.scoring import score_table


def run(options: Namespace) -> None:
    check_outputs([options.output], [options.model, options.file])
    # A model of a file within the limit may itself be larger.
    with contents(options.model, limited=False) as data:
        model = load_model(data)
    with contents(options.file) as data:
        scored = score_table(model, read_like(data, model.schema, read_options(options)))
    data = scored.to_csv(options.margins)
    if options.output is None:
        # The mark is for Excel; in a pipe it would only spoil the first heading.
        sys.stdout.buffer.write(data.removeprefix(codecs.BOM_UTF8))
    else:
        write_whole(options.output, data)
        warn(Message("cli.predictions_saved", rows=scored.table.rows, file=options.output))
    for note in scored.notes:
        warn(note)
    if (checked := scored.evaluation) is not None:
        warn(Message("cli.agreement", accuracy=checked.accuracy, rows=len(checked.rows)))
