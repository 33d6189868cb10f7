"""Writes synthetic workloads of rocprof-compute."""

import csv
import gzip
import io
import json

from harness import CommandTest

FACTS = {"workload_path": "/synthetic", "gpu_arch": "gfx942", "cu_per_gpu": 100, "max_sclk": 1000,
         "max_mclk": 1250, "max_waves_per_cu": 32, "total_l2_chan": 2, "num_memory_channels": 128}
HEADER = {"metric": "Metric", "value": "Avg", "unit": "Unit", "peak": "Peak",
          "pct_of_peak": "Percent of Peak"}


def launch(kernel="k", ns=1000, grid=64, gpu=2, **counters):
    return {"GPU_ID": gpu, "Grid_Size": grid, "Kernel_Name": kernel, "Start_Timestamp": 2 ** 60,
            "End_Timestamp": 2 ** 60 + ns}, counters


def wide(*launches):
    return [{"Dispatch_ID": i, **fields, **counters}
            for i, (fields, counters) in enumerate(launches, 1)]


def long(*launches):
    return [{"GUID": "00ab-12", "Dispatch_ID": i, **fields, "Counter_Name": name,
             "Counter_Value": float(value)}
            for i, (fields, counters) in enumerate(launches, 1) for name, value in counters.items()]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class WorkloadTest(CommandTest):
    def write(self, files, **facts):
        """Returns the name of a new workload. A file is given as its text or its rows."""
        folder = self.folder / f"w{len(list(self.folder.iterdir()))}"
        folder.mkdir()
        for name, contents in {"sysinfo.csv": [{**FACTS, **facts}], **files}.items():
            data = (contents if isinstance(contents, str) else as_csv(contents)).encode()
            (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return folder.name

    def evaluate(self, workload, cells, *options, folder="."):
        """Returns the values of one metric, by column."""
        table = {"id": 201, "header": HEADER, "metric": {"M": cells}}
        panel = {"Panel Config": {"id": 200, "data source": [{"metric_table": table}]}}
        (self.folder / "panels" / folder).mkdir(parents=True, exist_ok=True)
        (self.folder / "panels" / folder / "0200.yaml").write_text(json.dumps(panel))
        return {row["column"]: float(row["value"]) if row["value"] else None
                for row in self.rows("metrics", workload, "--panels", "panels", *options)}

    def value(self, workload, formula, *options, **more):
        return self.evaluate(workload, {"value": formula, **more}, *options)["Avg"]

    def dispatches(self, workload, *options):
        return sorted((int(row["dispatch"]), row["kernel"], round(float(row["duration_s"]) * 1e9),
                       int(row["gpu"]))
                      for row in self.rows("kernels", workload, "--dispatches", *options))

    def warnings(self, workload):
        return " ".join(self.cli("kernels", workload)[1].split())
