package charset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyOtherCodePagesSeemForeign(t *testing.T) {
	for _, c := range []struct{ encoding, text string }{
		{"gbk", "灯笼顺着河水慢慢漂走了。"},
		{"gbk", "你好，世界"},
		{"big5", "燈籠順著河水慢慢漂走了。夜裡的風有點涼。"},
		{"cp949", "등불이 강을 따라 천천히 흘러갔다."},
		{"cp1251", "Фонарь плывёт по реке."},
		{"cp1252", "Un café près du lac."},
		{"utf-8", "灯籠が川を流れていった。"},
		{"cp932", "灯籠が川を流れていった。"},
		{"cp932", "ｾｰﾌﾞﾃﾞｰﾀ ﾛｰﾄﾞ ﾎﾟｰｼｮﾝ改"},
		{"cp932", "魑魅魍魎"},
		{"cp932", "Plain words."},
	} {
		set, err := Named(c.encoding)
		require.NoError(t, err)
		raw, err := set.Encode(c.text)
		require.NoError(t, err)
		assert.Equal(t, set != CP932, SeemForeign([]string{raw}), c)
	}
}
