"""Words, stems, secrets, markup and times: what is done to text, whoever wrote it."""
