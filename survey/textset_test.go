package survey

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// An id may be both listed and packed, by the order in which the rows hold it.
func TestIDsInAnyOrderAreOneCodeEach(t *testing.T) {
	for _, people := range []int{9000, 15_000} {
		testIDs(t, people)
	}
}

func testIDs(t *testing.T, people int) {
	const rows = 45_000 // several blocks
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := random.Perm(rows)
	for name, person := range map[string]func(row int) int{
		"by person":  func(row int) int { return row * people / rows },
		"by wave":    func(row int) int { return row % people },
		"descending": func(row int) int { return people - 1 - row%people },
		"shuffled":   func(row int) int { return shuffled[row] % people },
	} {
		var text strings.Builder
		text.WriteString("id,answer,wave\n")
		ids, answers := make([]string, rows), make([]string, rows)
		for row := range rows {
			answer := 1 + random.IntN(12)
			ids[row], answers[row] = fmt.Sprintf("%07d", person(row)), fmt.Sprint(answer)
			fmt.Fprintf(&text, "%s,%02d,1\n", ids[row], answer)
		}
		table := tableOfCSV(t, text.String())
		assert.Equal(t, ids, rawCodes(table, "id"), name)
		assert.Equal(t, answers, rawCodes(table, "answer"), name)
		assert.Len(t, must(table.Column("id")).codes(), people, name)
		assert.Equal(t, rows/people, must(table.Where("id", "0000007")).Len(), name)
		counted := must(table.Column("id")).Frequencies()
		assert.Equal(t, []int{people, rows / people}, []int{len(counted), counted[7].Count}, name)
	}
}

func TestTelephoneNumbersKeepTheirPlus(t *testing.T) {
	assert.Equal(t, "phone=+4930123456,4930123456 gain=2,-1", render(tableOfCSV(t, "phone,gain\n+4930123456,+2\n4930123456,-1\n")))
}

// Texts lists every id, so it is a check on those that the reader packs.
func TestPackedIDsActAsListedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	ids := []string{"0", "00", "000000000000000", "099999999999999", "0000000000000007", "7", "x7"}
	for i := range 1000 {
		ids = append(ids, fmt.Sprintf("%0*d", 3+i%12, i+1))
	}
	random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	listed := must(New(Texts("id", ids)))
	for _, quote := range []string{"", `"`} {
		packed := tableOfCSV(t, "id\n"+quote+strings.Join(ids, quote+"\n"+quote)+quote+"\n")
		assert.Less(t, len(must(packed.Column("id")).listed), 300)
		last := ids[len(ids)-1]
		for name, use := range map[string]func(*Table) *Table{
			"read":    func(t *Table) *Table { return t },
			"where":   func(t *Table) *Table { return must(t.Where("id", last, "00")) },
			"recode":  func(t *Table) *Table { return must(t.Recode("id", map[string]string{last: "last"})) },
			"join":    func(t *Table) *Table { return must(t.Join(listed, "id", nil)) },
			"declare": func(t *Table) *Table { return must(t.DeclareMissing("id", last)) },
		} {
			assert.Equal(t, must(use(listed).Column("id")).Frequencies(), must(use(packed).Column("id")).Frequencies(), name)
		}
		assert.Equal(t, ids, rawCodes(packed, "id"))
		_, err := packed.Values("id")
		assert.ErrorIs(t, err, ErrUnordered)
	}
}
