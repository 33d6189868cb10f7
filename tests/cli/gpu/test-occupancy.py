"""What limits occupancy, on synthetic launches. The waves that fit are worked out by hand."""

import unittest

from workloads import WorkloadTest, launch, wide

SMALL = {"Grid_Size": 10 ** 8, "Workgroup_Size": 256, "LDS_Per_Workgroup": 0, "Arch_VGPR": 8,
         "Accum_VGPR": 0, "SGPR": 16}


def sized(ns=1000, **sizes):
    fields, _ = launch(ns=ns)
    return {key: value for key, value in (fields | SMALL | sizes).items() if value is not None}, {}


class OccupancyTest(WorkloadTest):
    def metrics(self, arch, *launches, options=(), **facts):
        self.workload = self.write({"pmc_perf.csv": wide(*launches)}, gpu_arch=arch, **facts)
        return {row["metric"]: float(row["value"])
                for row in self.rows("metrics", self.workload, "--block", "6", *options)
                if row["value"] and row["column"] == "Value"}

    def check(self, arch, waves, limit, **sizes):
        with self.subTest(arch=arch, **sizes):
            metrics = self.metrics(arch, sized(**sizes))
            self.assertAlmostEqual(metrics["Possible occupancy"],
                                   100 * waves / (40 if arch == "gfx908" else 32))
            self.assertEqual(metrics[f"Limited by {limit}" if limit else "Not limited"], 100)

    def test_vector_registers(self):
        for arch in "gfx90a", "gfx940", "gfx942", "gfx950":
            self.check(arch, 32, None, Arch_VGPR=60, Accum_VGPR=4)
            self.check(arch, 28, "vector registers", Arch_VGPR=68, Accum_VGPR=4)
            self.check(arch, 4, "vector registers", Arch_VGPR=132, Accum_VGPR=132)
            # 20 waves would fit, but not a second workgroup of 16.
            self.check(arch, 16, "vector registers", Arch_VGPR=96, Workgroup_Size=1024)
        self.check("gfx90a", 16, "vector registers", Arch_VGPR=100)  # takes 104
        self.check("gfx908", 40, None, Arch_VGPR=24, Accum_VGPR=24)
        self.check("gfx908", 36, "vector registers", Arch_VGPR=28, Accum_VGPR=28)

    def test_scalar_registers(self):
        self.check("gfx942", 32, None, SGPR=96)
        self.check("gfx942", 28, "scalar registers", SGPR=112)
        self.check("gfx908", 32, "scalar registers", SGPR=96)

    def test_lds(self):
        self.check("gfx942", 32, None, LDS_Per_Workgroup=8192)
        self.check("gfx942", 28, "LDS", LDS_Per_Workgroup=8193)
        self.check("gfx942", 8, "LDS", LDS_Per_Workgroup=21800)  # takes 22016
        self.check("gfx950", 28, "LDS", LDS_Per_Workgroup=21504)
        self.check("gfx950", 16, "LDS", LDS_Per_Workgroup=32768)  # takes 33280

    def test_workgroup_size(self):
        self.check("gfx90a", 32, None, Workgroup_Size=1)
        self.check("gfx90a", 24, "workgroup size", Workgroup_Size=768)
        self.check("gfx90a", 30, "workgroup size", Workgroup_Size=257)
        self.check("gfx908", 40, None, Workgroup_Size=64)
        self.check("gfx908", 32, "workgroup size", Workgroup_Size=128)  # 16 barriers
        # Fewer registers would gain nothing.
        self.check("gfx90a", 24, "workgroup size", Workgroup_Size=768, Arch_VGPR=80)

    def test_grid_size(self):
        self.check("gfx942", 32, None, Grid_Size=800 * 256)
        self.check("gfx942", 2, "grid size", Grid_Size=50 * 256, Arch_VGPR=256)

    def test_profilers_that_count_half_the_registers(self):
        def registers(arch, *launches, **facts):
            return self.metrics(arch, *launches, options=("-d", "1"), **facts)["Vector registers"]

        old = sized(Arch_VGPR=48, Accum_VGPR=None, SGPR=104)
        self.assertEqual(registers("gfx90a", old, host_rocmver="5.1.3"), 96)
        self.assertEqual(registers("gfx908", old, host_rocmver="5.1.3"), 48)
        self.assertEqual(self.metrics("gfx90a", old, host_rocmver="5.1.3")["Scalar registers"], 96)
        even = sized(Arch_VGPR=128)
        self.assertEqual(registers("gfx950", even, rocm_version="7.2.0"), 256)
        self.assertEqual(registers("gfx950", even, rocm_version="7.14.0"), 128)
        self.assertEqual(registers("gfx950", even, sized(Arch_VGPR=12)), 256)
        self.assertEqual(registers("gfx950", even, sized(Arch_VGPR=12, Accum_VGPR=4),
                                   rocm_version="7.2.0"), 128)
        self.assertEqual(registers("gfx942", even, rocm_version="7.2.0"), 128)

    def test_impossible_sizes_give_no_verdict(self):
        for sizes in ({"Arch_VGPR": 0}, {"Workgroup_Size": 0}, {"LDS_Per_Workgroup": 70000},
                      {"LDS_Per_Workgroup": -1}, {"Arch_VGPR": 256, "Workgroup_Size": 1024},
                      {"SGPR": ""}):
            self.assertNotIn("Not limited", self.metrics("gfx942", sized(**sizes)))
            metrics = self.metrics("gfx942", sized(**sizes), sized(Arch_VGPR=128))
            self.assertEqual(metrics["Possible occupancy"], 50)
            self.assertEqual(metrics["Limited by vector registers"], 100)

    def test_lds_that_was_not_recorded(self):
        metrics = self.metrics("gfx942", sized(SPI_RA_LDS_CU_FULL_CSN=5000))
        self.assertEqual(metrics["Allowed by vector registers"], 100)
        self.assertFalse({"Possible occupancy", "Allowed by LDS", "Not limited"} & set(metrics))
        self.assertIn("leaves out dynamic LDS",
                      " ".join(self.cli("metrics", self.workload)[0].split()))
        self.check("gfx942", 32, None, SPI_RA_LDS_CU_FULL_CSN=0)
        self.check("gfx942", 8, "LDS", SPI_RA_LDS_CU_FULL_CSN=5000, LDS_Per_Workgroup=32768)

    def test_what_is_lacking_is_named(self):
        self.assertNotIn("Possible occupancy", self.metrics("gfx942", sized(), cu_per_gpu=""))
        self.assertIn("6.2.0, 6.2.1, 6.2.2, 6.2.3, 6.2.4, 6.2.5: "
                      "sysinfo.csv does not give cu_per_gpu",
                      self.cli("metrics", self.workload)[0])
        workload = self.write({"pmc_perf.csv": wide(sized())}, gpu_arch="gfx1151")
        self.assertIsNone(self.value(workload, "AVG($occupancyPossible)"))
        self.assertIn("not known for the architecture “gfx1151”",
                      " ".join(self.cli("metrics", workload, "--panels", "panels")[0].split()))


if __name__ == "__main__":
    unittest.main()
