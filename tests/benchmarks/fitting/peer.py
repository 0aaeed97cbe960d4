"""Prints the processor seconds that DoWhy's GCM takes to choose and fit a table's mechanisms."""

import sys
import time
import warnings

import networkx
import pandas
from dowhy import gcm

warnings.simplefilter("ignore")
gcm.config.disable_progress_bars()
# Work in other processes would escape the clock.
gcm.config.set_default_n_jobs(1)

table = pandas.read_csv(sys.argv[1])
edges = pandas.read_csv(sys.argv[2])
outcome = table.columns[-1]
table[outcome] = table[outcome].astype(str)
model = gcm.StructuralCausalModel(networkx.DiGraph(zip(edges["from"], edges["to"])))

start = time.process_time()
gcm.auto.assign_causal_mechanisms(model, table)
gcm.fit(model, table)
print(f"{time.process_time() - start:.2f}")
