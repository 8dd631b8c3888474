name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 3 * *" # monthly

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name == 'schedule' && 'monthly' || github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Let bubblewrap make the grader's sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Check, build and test
        run: .ci/run
      - name: Print the book, and write the readers' notebooks
        run: |
          .venv/bin/bayesbook pdf --out _build/html/bayesbook.pdf
          .venv/bin/bayesbook lab --copy-only _build/notebooks
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _build/html
      - uses: actions/upload-artifact@v4
        with:
          name: notebooks
          path: _build/notebooks

  deploy:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  # Colab opens a notebook only from a branch on GitHub.
  notebooks:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: notebooks
          path: ${{ runner.temp }}/notebooks
      - name: Add a commit to the branch that Colab reads
        run: |
          branch=published-notebooks
          if git fetch --depth 1 origin "$branch"; then
            git switch --create "$branch" FETCH_HEAD
            git rm --quiet --ignore-unmatch -- '*.ipynb'
          else
            git switch --orphan "$branch"
          fi
          cp "$RUNNER_TEMP"/notebooks/*.ipynb .
          git add -- '*.ipynb'
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git diff --cached --quiet || git commit --message "Publish the notebooks of $GITHUB_SHA"
          git push origin "$branch"

  # Both ends of the ranges in pyproject.toml. It publishes nothing.
  unpinned:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.x", resolution: highest }
          - { python: "3.11", resolution: lowest-direct }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Install
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          python -m venv .venv
          .venv/bin/python -m pip install uv
          .venv/bin/uv pip compile pyproject.toml --extra book \
            --resolution ${{ matrix.resolution }} -o "$RUNNER_TEMP/versions.txt"
          .venv/bin/python -m pip install -c "$RUNNER_TEMP/versions.txt" --editable ".[book,dev]"
      - run: .venv/bin/python -m pytest -n auto # which builds the book
