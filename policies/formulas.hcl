# Printed arithmetic and table totals, in any document.

calculations {
  checker = "formula"
}

# It reads whole documents, of up to 2,000 pages, in one run.
checker "formula" {
  time_limit_s    = 30
  memory_limit_mb = 512
  output_limit_mb = 32
}
