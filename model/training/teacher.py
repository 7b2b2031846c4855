"""Fine-tunes RoBERTa on every label, and has it label the whole corpus: teacher.py WORK EPOCHS [MODEL]."""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from batches import DEVICE, UNLABELLED, Batch, Excerpt, Tokens, grouped, opens
from objective import Tagged, link_loss, nodes_of, report, tag_head
from resolver import Resolver
from silver import Silver

WINDOW, STRIDE, WORD_PIECES, VECTOR = 510, 380, 4, 256
# How many times an epoch takes each set's articles.
SHARES = {"statements": 1, "invented": 1.5, "names": 0.8, "marks": 0.15, "dressed": 0.15}
BATCH_TOKENS, ENCODER_RATE, HEAD_RATE = 5000, 3e-5, 8e-4
PLAIN_MARKS = str.maketrans("“”‘’", "\"\"''")


def on_device(values: np.ndarray) -> Tensor:
    return torch.from_numpy(values).to(DEVICE)


class Teacher(nn.Module):
    """Has the outputs of the shipped tagger, and a resolver of its own, but reads across paragraphs."""

    def __init__(self, model: str, tokens: Tokens) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(model, add_pooling_layer=False, dtype=torch.float32)
        self.tokenizer = AutoTokenizer.from_pretrained(model)
        words = [space + word.translate(PLAIN_MARKS) for word in tokens.words for space in ("", " ")]
        pieces = [(ids + [-1] * WORD_PIECES)[:WORD_PIECES] for ids in self.tokenizer(words, add_special_tokens=False).input_ids]
        # For (form, spaced): its first pieces, and then -1.
        self.pieces = torch.tensor(pieces, device=DEVICE).view(-1, 2, WORD_PIECES)
        self.line_break = self.tokenizer("\n", add_special_tokens=False).input_ids[0]
        self.layer_sizes = tokens.layer_sizes
        self.head = tag_head(self.encoder.config.hidden_size, self.layer_sizes)
        self.vector = nn.Linear(self.encoder.config.hidden_size, VECTOR)
        self.resolver = Resolver(VECTOR, 0.15)

    def windows(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Overlapping windows of pieces; and for each token, the window where it is most central, and its place there."""
        breaks = torch.where(opens(batch, "paragraph"), self.line_break, -1)
        table = torch.cat([breaks[:, None], self.pieces[batch["form"], batch["spaced"]]], 1).cpu().numpy()
        windows: list[list[int]] = []
        homes, places = [], []
        for rows in np.split(table, opens(batch, "article").nonzero()[1:, 0].tolist()):
            pieces, firsts = rows[rows >= 0], (rows >= 0).cumsum().reshape(rows.shape)[:, 0]
            spare = max(0, len(pieces) - WINDOW)
            starts = np.linspace(0, spare, -(-spare // STRIDE) + 1).astype(int)
            home = np.abs(firsts[:, None] - starts - WINDOW / 2).argmin(1)
            homes.append(len(windows) + home)
            places.append(firsts - starts[home] + 1)
            windows += [[self.tokenizer.bos_token_id, *pieces[at : at + WINDOW], self.tokenizer.eos_token_id] for at in starts]
        ids = np.full((len(windows), -(-max(map(len, windows)) // 64) * 64), self.tokenizer.pad_token_id)
        for row, window in zip(ids, windows):
            row[: len(window)] = window
        return on_device(ids), on_device(np.concatenate(homes)), on_device(np.concatenate(places))

    def forward(self, batch: Batch) -> Tagged:
        ids, home, place = self.windows(batch)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda"):
            states = self.encoder(ids, attention_mask=ids != self.tokenizer.pad_token_id).last_hidden_state
        states = nn.functional.dropout(states[home, place].float(), 0.1, self.training)
        return dict(zip(self.layer_sizes, self.head(states).split(list(self.layer_sizes.values()), 1))), self.vector(states).tanh()


def by_length(excerpts: list[Excerpt], tokens: int) -> list[list[Excerpt]]:
    """Batches that need little padding. One of short articles has fewer tokens, so that they too get many steps."""
    ordered = sorted(excerpts, key=lambda excerpt: (excerpt[2] - excerpt[1]) // 25)
    return [group[at : at + tokens // 100] for group in grouped(ordered, tokens) for at in range(0, len(group), tokens // 100)]


def train(teacher: Teacher, tokens: Tokens, epochs: int) -> None:
    random = np.random.default_rng(1)
    # Where only an article's opening has its names labelled, the rest teaches nothing.
    named = (tokens.column("names.tag") != UNLABELLED).cpu().numpy()
    ends = {start: max(1, int(named[start : start + size].sum())) for start, _, size in tokens.whole("names")}
    heads = [weights for name, weights in teacher.named_parameters() if not name.startswith("encoder")]
    optimizer = torch.optim.AdamW([{"params": teacher.encoder.parameters()}, {"params": heads}], betas=(0.9, 0.98), fused=True)
    began = time.time()
    for epoch in range(epochs):
        drawn = [(start, 0, ends.get(start, size)) for start, _, size in tokens.draw(SHARES, random)]
        steps = by_length([drawn[i] for i in random.permutation(len(drawn))], BATCH_TOKENS)
        teacher.train()
        for step, index in enumerate(random.permutation(len(steps))):
            progress = (epoch + step / len(steps)) / epochs
            for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE)):
                group["lr"] = rate * min(progress * 16 + 0.01, 1.06 * (1 - progress))
            batch = tokens.batch(steps[index])
            scores, vectors = teacher(batch)
            loss = link_loss(teacher.resolver, vectors, nodes_of(scores, batch, as_labelled=progress < 0.3 or step % 2 == 0), batch)
            for layer, own in scores.items():
                loss = loss + nn.functional.cross_entropy(own, batch[f"{layer}.tag"], ignore_index=UNLABELLED, reduction="sum")
            (loss / BATCH_TOKENS).backward()
            nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        teacher.eval()
        figures = report(teacher, teacher.resolver, tokens)
        print(f"epoch {epoch + 1}, {len(steps)} steps, {time.time() - began:.0f} s: {figures}", flush=True)


def main(work: Path, epochs: int, model: str = "FacebookAI/roberta-large") -> None:
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    # cuDNN's attention plans afresh for each shape of batch, which takes longer than the work.
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokens = Tokens(work)
    teacher = Teacher(model, tokens).to(DEVICE)
    train(teacher, tokens, epochs)
    silver = Silver(tokens)
    with torch.no_grad():
        for excerpts in by_length(tokens.whole(*set(tokens.sets) - {"aside"}), 8 * BATCH_TOKENS):
            batch = tokens.batch(excerpts)
            silver.add(batch, teacher(batch), teacher.resolver)
    silver.save(work)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:])
